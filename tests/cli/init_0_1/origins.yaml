# yaml-language-server: $schema=schemas/origins.json
# Only the values that you change here count. The rest follow the domain, if any, and the installed release.
# Which sources count as one voice. Pages of one registrable domain always do.
# Your copy needs only what you change. A new name is added; a list replaces the default list,
# unless it holds `...`, which stands for that list.
#
# A place is a host with its subdomains, and optionally the start of a path: example.org/forum.
# A * stands for one part of the host or path. Quote a place that starts with it.

# Places with one owner or one newsroom, and mirrors.
owners:
  Advance: [nj.com, al.com, mlive.com, cleveland.com, oregonlive.com, syracuse.com, masslive.com, pennlive.com]
  Alibaba: [alibaba.com, alibabagroup.com, alibabacloud.com, aliyun.com, taobao.com, tmall.com]
  Amazon: [amazon.com, amazon.co.uk, amazon.ca, amazon.in, amazon.de, aboutamazon.com, amazon.science]
  Axel Springer: [businessinsider.com, insider.com, businessinsider.in, politico.com, politico.eu, bild.de, welt.de]
  Condé Nast: [condenast.com, wired.com, wired.co.uk, arstechnica.com, newyorker.com, vanityfair.com, vogue.com,
    gq.com, cntraveler.com, bonappetit.com, epicurious.com, pitchfork.com, self.com, glamour.com, allure.com]
  DMG Media: [dailymail.co.uk, dailymail.com, thisismoney.co.uk, metro.co.uk, inews.co.uk, newscientist.com]
  Fox: [foxnews.com, foxbusiness.com, foxsports.com, foxweather.com, outkick.com]
  Future: [space.com, livescience.com, techradar.com, tomsguide.com, tomshardware.com, pcgamer.com, gamesradar.com,
    windowscentral.com, androidcentral.com, kiplinger.com, theweek.com, fourfourtwo.com, cinemablend.com, t3.com]
  Gannett: [usatoday.com, azcentral.com, freep.com, indystar.com, tennessean.com, jsonline.com, cincinnati.com,
    desmoinesregister.com, courier-journal.com, dispatch.com, northjersey.com, palmbeachpost.com]
  Hearst: [sfgate.com, sfchronicle.com, houstonchronicle.com, chron.com, timesunion.com, esquire.com,
    cosmopolitan.com, popularmechanics.com, menshealth.com, womenshealthmag.com, goodhousekeeping.com,
    prevention.com, runnersworld.com, caranddriver.com, roadandtrack.com, biography.com, delish.com]
  Internet Brands: [webmd.com, medscape.com, medicinenet.com, emedicinehealth.com, rxlist.com]
  McClatchy: [mcclatchydc.com, miamiherald.com, sacbee.com, kansascity.com, charlotteobserver.com,
    newsobserver.com, star-telegram.com]
  News Corp: [wsj.com, barrons.com, marketwatch.com, dowjones.com, nypost.com, pagesix.com, thesun.co.uk,
    the-sun.com, thetimes.co.uk, thetimes.com, talksport.com, news.com.au, theaustralian.com.au, heraldsun.com.au]
  Nine: [smh.com.au, theage.com.au, afr.com, brisbanetimes.com.au, watoday.com.au, 9news.com.au]
  Penske Media: [variety.com, hollywoodreporter.com, deadline.com, rollingstone.com, billboard.com, indiewire.com]
  People Inc.: [people.com, ew.com, investopedia.com, verywellhealth.com, verywellmind.com, verywellfit.com,
    health.com, thoughtco.com, lifewire.com, thespruce.com, thesprucepets.com, thespruceeats.com, treehugger.com,
    thebalancemoney.com, allrecipes.com, eatingwell.com, seriouseats.com, travelandleisure.com, parents.com,
    realsimple.com, bhg.com, southernliving.com, foodandwine.com]
  Postmedia: [nationalpost.com, financialpost.com, torontosun.com, vancouversun.com, ottawacitizen.com,
    montrealgazette.com, calgaryherald.com]
  Reach: [mirror.co.uk, express.co.uk, dailystar.co.uk, dailyrecord.co.uk, manchestereveningnews.co.uk,
    liverpoolecho.co.uk, walesonline.co.uk, birminghammail.co.uk, football.london]
  RVO Health: [healthline.com, medicalnewstoday.com, psychcentral.com, greatist.com, healthgrades.com]
  Science X: [phys.org, medicalxpress.com, techxplore.com, sciencex.com]
  Stack Exchange: [stackexchange.com, stackoverflow.com, superuser.com, serverfault.com, askubuntu.com,
    mathoverflow.net]
  Times Group: [indiatimes.com, timesofindia.com, economictimes.com, timesnownews.com]
  Tribune Publishing: [chicagotribune.com, nydailynews.com, orlandosentinel.com, sun-sentinel.com, courant.com]
  Valnet: [screenrant.com, cbr.com, collider.com, gamerant.com, thegamer.com, movieweb.com, makeuseof.com,
    howtogeek.com, xda-developers.com, androidpolice.com, simpleflying.com]
  Ziff Davis: [pcmag.com, mashable.com, cnet.com, zdnet.com, lifehacker.com, ign.com, everydayhealth.com,
    medpagetoday.com]
  上海报业集团: [thepaper.cn, sixthtone.com, jiemian.com, cls.cn, jfdaily.com, shobserver.com, whb.cn, xinmin.cn]
  凤凰网: [ifeng.com, phoenixtv.com]
  搜狐: [sohu.com, sohu.com.cn]
  新浪: [sina.com.cn, sina.cn, sina.com]
  网易: [163.com, netease.com]
  腾讯: [qq.com, tencent.com, tencent.cn]
  百度: [baidu.com, baike.baidu.hk]

# Sources that others often quote: their places, and the other names that they go by.
voices:
  Wikipedia: [wikipedia.org, wikimedia.org, wikidata.org, wikiwand.com, dbpedia.org, wiki2.org, wikizero.com,
    wikimili.com, wikibrief.org, everybodywiki.com, everipedia.org, alchetron.com, infogalactic.com, handwiki.org,
    wikipedia-on-ipfs.org, kids.kiddle.co, en-academic.com, wiki.alquds.edu, wanweibaike.net, 维基百科, 維基百科]
  Al Jazeera: [aljazeera.com, aljazeera.net, 半岛电视台]
  BBC: [bbc.com, bbc.co.uk, BBC News, British Broadcasting Corporation, 英国广播公司]
  CNN: [cnn.com, 美国有线电视新闻网]
  Encyclopaedia Britannica: [britannica.com, Britannica, 大英百科全书]
  Financial Times: [ft.com, ftchinese.com, FT, 英国金融时报]
  NBC News: [nbcnews.com, nbc.com, today.com, nbcsports.com, NBC, 美国全国广播公司]
  NPR: [npr.org, National Public Radio]
  South China Morning Post: [scmp.com, SCMP, 南华早报]
  The Guardian: [theguardian.com, guardian.co.uk, 卫报]
  The New York Times: [nytimes.com, nyt.com, theathletic.com, NYT, 纽约时报]
  The Wall Street Journal: [wsj.com, WSJ, 华尔街日报]
  The Washington Post: [washingtonpost.com, 华盛顿邮报]
  Apple: [apple.com, apple.com.cn, 苹果公司]
  Google: [google.com, blog.google, research.google, deepmind.google, deepmind.com, googleblog.com, abc.xyz,
    Alphabet, 谷歌]
  Meta: [meta.com, fb.com, Meta Platforms]
  Microsoft: [microsoft.com, azure.com, windows.com, xbox.com, 微软]
  Gallup: [gallup.com, 盖洛普]
  Guinness World Records: [guinnessworldrecords.com, Guinness Book of World Records, Guinness Book of Records,
    吉尼斯世界纪录]
  Pew Research Center: [pewresearch.org, Pew, Pew Research, 皮尤研究中心]
  Bureau of Economic Analysis: [bea.gov, BEA, 美国经济分析局]
  Bureau of Labor Statistics: [bls.gov, BLS, 美国劳工统计局]
  Census Bureau: [census.gov, US Census, 美国人口普查局]
  CDC: [cdc.gov, Centers for Disease Control and Prevention, Centers for Disease Control, 美国疾控中心,
    美国疾病控制与预防中心]
  Energy Information Administration: [eia.gov, EIA, 美国能源信息署]
  EPA: [epa.gov, Environmental Protection Agency, 美国环保署]
  FDA: [fda.gov, Food and Drug Administration, 美国食品药品监督管理局]
  Federal Reserve: [federalreserve.gov, Fed, 美联储]
  NASA: [nasa.gov, National Aeronautics and Space Administration, 美国宇航局, 美国国家航空航天局]
  NIH: [nih.gov, medlineplus.gov, National Institutes of Health, 美国国立卫生研究院]
  NOAA: [noaa.gov, climate.gov, weather.gov, National Oceanic and Atmospheric Administration,
    National Weather Service]
  USDA: [usda.gov, US Department of Agriculture, 美国农业部]
  USGS: [usgs.gov, US Geological Survey, 美国地质调查局]
  NHS: [nhs.uk, National Health Service]
  Office for National Statistics: [ons.gov.uk, ONS, 英国国家统计局]
  European Central Bank: [ecb.europa.eu, ECB, 欧洲央行]
  European Space Agency: [esa.int, ESA, 欧洲航天局]
  Eurostat: [ec.europa.eu/eurostat, 欧盟统计局]
  FAO: [fao.org, Food and Agriculture Organization, 联合国粮农组织]
  IMF: [imf.org, International Monetary Fund, 国际货币基金组织]
  International Energy Agency: [iea.org, IEA, 国际能源署]
  IPCC: [ipcc.ch, Intergovernmental Panel on Climate Change, 政府间气候变化专门委员会]
  OECD: [oecd.org, oecd-ilibrary.org, 经合组织]
  United Nations: [un.org, UN, 联合国]
  World Bank: [worldbank.org, 世界银行]
  World Health Organization: [who.int, WHO, World Health Organisation, 世界卫生组织, 世卫组织]
  World Meteorological Organization: [wmo.int, WMO, 世界气象组织]
  人民日报: [people.com.cn, people.cn, peopleapp.com, huanqiu.com, globaltimes.cn, 人民网, 环球时报, 环球网,
    People's Daily, Global Times]
  中央广播电视总台: [cctv.com, cctv.cn, cntv.cn, cgtn.com, cnr.cn, cri.cn, 央视, 央视新闻, 央视网, 央广网,
    中央电视台, CCTV, CGTN]
  中国日报: [chinadaily.com.cn, China Daily]
  光明日报: [gmw.cn, 光明网]
  经济日报: [ce.cn, 中国经济网]
  澎湃新闻: [thepaper.cn]
  界面新闻: [jiemian.com]
  财联社: [cls.cn]
  财新: [caixin.com, caixinglobal.com, 财新网, Caixin]
  第一财经: [yicai.com, yicaiglobal.com, Yicai]
  新京报: [bjnews.com.cn]
  每日经济新闻: [nbd.com.cn]
  证券时报: [stcn.com]
  国家统计局: [stats.gov.cn, National Bureau of Statistics, NBS]
  中国人民银行: [pbc.gov.cn, 人民银行, People's Bank of China, PBOC]
  财政部: [mof.gov.cn]
  商务部: [mofcom.gov.cn]
  教育部: [moe.gov.cn]
  工业和信息化部: [miit.gov.cn, 工信部, MIIT]
  国家发展和改革委员会: [ndrc.gov.cn, 国家发改委, 国家发展改革委, NDRC]
  国家卫生健康委员会: [nhc.gov.cn, 国家卫健委, 国家卫生健康委, National Health Commission]
  国家能源局: [nea.gov.cn, National Energy Administration]
  海关总署: [customs.gov.cn, General Administration of Customs]
  中国汽车工业协会: [caam.org.cn, 中汽协, CAAM, China Association of Automobile Manufacturers]
  乘联会: [cpcaauto.com, 乘联分会, CPCA, China Passenger Car Association]

# News agencies, as under `voices`. A dateline or byline of theirs makes the whole page their voice.
wires:
  Reuters: [reuters.com, reutersagency.com, Thomson Reuters, 路透社, 路透]
  Associated Press: [apnews.com, ap.org, AP, AP News, 美联社, 美聯社]
  AFP: [afp.com, Agence France-Presse, 法新社]
  Bloomberg: [bloomberg.com, Bloomberg News, 彭博社, 彭博]
  UPI: [upi.com, United Press International, 合众国际社]
  PA Media: [pa.media, Press Association]
  The Canadian Press: [thecanadianpress.com]
  AAP: [aap.com.au, Australian Associated Press]
  dpa: [dpa.com, Deutsche Presse-Agentur, 德新社]
  EFE: [efe.com, 埃菲社]
  ANSA: [ansa.it, 安莎社]
  Anadolu Agency: [aa.com.tr, Anadolu]
  TASS: [tass.com, tass.ru, 塔斯社]
  RIA Novosti: [ria.ru, sputniknews.cn, sputnikglobe.com, 俄新社, 俄罗斯卫星通讯社]
  Interfax: [interfax.com, interfax.ru, 国际文传电讯社]
  Kyodo News: [kyodonews.net, Kyodo, 共同社]
  Yonhap: [yna.co.kr, Yonhap News Agency, 韩联社]
  Press Trust of India: [ptinews.com, PTI]
  ANI: [aninews.in, Asian News International]
  IANS: [ians.in, Indo-Asian News Service]
  HealthDay: [healthday.com, HealthDay News]
  The Conversation: [theconversation.com]
  新华社: [xinhuanet.com, news.cn, xinhua.org, 新华网, 新華社, 新华通讯社, Xinhua, Xinhua News Agency]
  中国新闻社: [chinanews.com, chinanews.com.cn, ecns.cn, 中新社, 中新网, 中国新闻网, China News Service]
  中央通讯社: [cna.com.tw, focustaiwan.tw, 中央社]

# Their addresses wrap that of another page, which is the one that counts.
archives: [web.archive.org, wayback.archive-it.org, webarchive.nationalarchives.gov.uk, webarchive.loc.gov,
  archive.today, archive.ph, archive.is, archive.li, archive.md, archive.vn, arquivo.pt, cdn.ampproject.org,
  google.com/amp, bing.com/amp, bing-amp.com, mipcdn.com, webcache.googleusercontent.com, translate.google.com,
  r.jina.ai, 12ft.io, freedium.cfd]

# The voice is a work's authors. Works that share an author are one origin.
repositories: [arxiv.org, alphaxiv.org, huggingface.co/papers, doi.org, pubmed.ncbi.nlm.nih.gov,
  pmc.ncbi.nlm.nih.gov, ncbi.nlm.nih.gov/pmc, ncbi.nlm.nih.gov/pubmed, europepmc.org, biorxiv.org, medrxiv.org,
  chemrxiv.org, ssrn.com, osf.io, zenodo.org, hal.science, researchgate.net, academia.edu, semanticscholar.org,
  openreview.net, aclanthology.org, proceedings.mlr.press, proceedings.neurips.cc, openaccess.thecvf.com,
  dl.acm.org, ieeexplore.ieee.org, jstor.org, nber.org/papers, ideas.repec.org, adsabs.harvard.edu,
  nature.com/articles, science.org/doi, pnas.org, cell.com, thelancet.com, nejm.org, bmj.com, jamanetwork.com,
  sciencedirect.com/science, link.springer.com, biomedcentral.com, onlinelibrary.wiley.com, tandfonline.com,
  journals.sagepub.com, academic.oup.com, cambridge.org/core, journals.plos.org, frontiersin.org, mdpi.com,
  pubs.acs.org, iopscience.iop.org, journals.aps.org, cnki.net, cnki.com.cn, wanfangdata.com.cn, cqvip.com,
  chinaxiv.org]

# The voice is an account: the part of the address under the *, and the page's author.
platforms:
  GitHub: [github.com/*, gist.github.com/*, raw.githubusercontent.com/*, "*.github.io"]
  GitLab: [gitlab.com/*, "*.gitlab.io"]
  Gitee: [gitee.com/*]
  Hugging Face: [huggingface.co/*, huggingface.co/datasets/*, huggingface.co/spaces/*]
  Medium: [medium.com, medium.com/*, "*.medium.com"]
  Substack: [substack.com, substack.com/@*, "*.substack.com", open.substack.com/pub/*]
  WordPress: ["*.wordpress.com", "*.files.wordpress.com"]
  Tumblr: ["*.tumblr.com"]
  Weebly: ["*.weebly.com"]
  Google Sites: [sites.google.com, sites.google.com/site/*, sites.google.com/view/*]
  DEV: [dev.to/*]
  X: [x.com/*, twitter.com/*]
  YouTube: [youtube.com, youtu.be, youtube.com/@*]
  知乎专栏: [zhuanlan.zhihu.com]
  微信公众号: [mp.weixin.qq.com]
  百家号: [baijiahao.baidu.com, mbd.baidu.com]
  今日头条: [toutiao.com]
  CSDN: [blog.csdn.net/*, "*.blog.csdn.net"]
  博客园: [cnblogs.com/*]
  简书: [jianshu.com]
  掘金: [juejin.cn]

# Anyone can post here. Such pages can be one origin of a verified claim, but not all of them.
user_written: [reddit.com, quora.com, answers.com, stackexchange.com, stackoverflow.com, superuser.com,
  serverfault.com, askubuntu.com, mathoverflow.net, news.ycombinator.com, lobste.rs, x.com, twitter.com,
  facebook.com, instagram.com, threads.net, threads.com, tiktok.com, youtube.com, youtu.be, linkedin.com,
  pinterest.com, tumblr.com, bsky.app, mastodon.social, t.me, vk.com, 4chan.org, medium.com, dev.to, hubpages.com,
  groups.google.com, gist.github.com, github.com/*/*/issues, github.com/*/*/discussions, github.com/*/*/pull,
  scribd.com, slideshare.net, brainly.com, brainly.in, quizlet.com, coursehero.com, studocu.com, yelp.com,
  tripadvisor.com, goodreads.com, mumsnet.com, wikipedia.org, wikiwand.com, fandom.com, wikihow.com,
  zhihu.com, weibo.com, weibo.cn, douban.com, xiaohongshu.com, douyin.com, bilibili.com, toutiao.com, xueqiu.com,
  mp.weixin.qq.com, tieba.baidu.com, zhidao.baidu.com, wenku.baidu.com, jingyan.baidu.com, baike.baidu.com,
  baijiahao.baidu.com, mbd.baidu.com, baike.sogou.com, wenwen.sogou.com, baike.com, guba.eastmoney.com,
  blog.sina.com.cn, 163.com/dy, blog.csdn.net, cnblogs.com, jianshu.com, juejin.cn, v2ex.com, 360doc.com,
  docin.com, doc88.com, ptt.cc, dcard.tw,
  forum.*, forums.*, bbs.*, community.*, discuss.*, discussions.*, discourse.*, boards.*, answers.*,
  "*/forum", "*/forums", "*/bbs", "*/threads", "*/viewtopic.php", "*/showthread.php", "*/forum.php"]
