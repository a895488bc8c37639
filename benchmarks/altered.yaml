# Model-written and model-labelled; the facts are invented. Each text supports its `faithful` claim, and none
# in which a `subject`, `number` or `negation` was changed or an `addition` made. `across` mixes the languages.
en:
- text: Norvia pays households a solar subsidy of 3,000 euros, while Estmark pays 1,800 euros.
  faithful: Estmark pays households a solar subsidy of 1,800 euros.
  subject: Estmark pays households a solar subsidy of 3,000 euros.
  number: Estmark pays households a solar subsidy of 1,600 euros.
  negation: Estmark does not pay households a solar subsidy.
  addition: Estmark pays households a solar subsidy of 1,800 euros, funded by a fuel tax.
- title: Orvanna tidal power station
  text: Annual electricity production at the Orvanna tidal station is 126 gigawatt-hours. Its nine turbines were refitted in 2019.
  faithful: The Orvanna tidal power station produces 126 gigawatt-hours of electricity a year.
  subject: The Kelby tidal power station produces 126 gigawatt-hours of electricity a year.
  number: The Orvanna tidal power station produces 126 megawatt-hours of electricity a year.
  negation: The Orvanna tidal power station produces no electricity.
  addition: The Orvanna tidal station produces 126 gigawatt-hours of electricity a year and is profitable.
- title: Heat pump grants in Lindell
  text: The county has been slow to act. Neighbouring Marrow County offers a grant of $2,500 for each heat pump installed.
  faithful: Marrow County offers a $2,500 grant per heat pump.
  subject: Lindell offers a $2,500 grant per heat pump.
  number: Marrow County offers a $25,000 grant per heat pump.
  negation: Marrow County offers no grant for heat pumps.
- text: Halden Motors delivered 1.2 million cars in 2023. Its rival Brisco delivered 840,000, a record for the firm.
  faithful: Halden Motors delivered 1,200,000 cars in 2023.
  subject: Brisco delivered 1,200,000 cars in 2023.
  number: Halden Motors delivered 1,200,000 cars in 2022.
  negation: Halden Motors failed to deliver 1,200,000 cars in 2023.
  addition: Halden Motors delivered 1,200,000 electric cars in 2023.
- text: In the trial, patients given velastin had 31% fewer strokes than those on placebo. Aspirin lowered the rate by 12%.
  faithful: Velastin reduced strokes by 31% compared with placebo.
  subject: Aspirin reduced strokes by 31% compared with placebo.
  number: Velastin reduced strokes by 41% compared with placebo.
  negation: Velastin did not reduce strokes compared with placebo.
  addition: Velastin safely reduced strokes by 31% compared with placebo.
- title: QuillDB documentation
  text: Write-ahead logging was added in version 3.7. In this mode readers do not block writers.
  faithful: QuillDB added write-ahead logging in version 3.7.
  subject: EmberDB added write-ahead logging in version 3.7.
  number: QuillDB added write-ahead logging in version 3.9.
  negation: In QuillDB's write-ahead logging mode, readers block writers.
- text: The Tarn Bridge, designed by Ada Vell, opened to traffic on 24 March 2017, two years after the Orrin Tunnel.
  faithful: The Tarn Bridge opened on March 24, 2017.
  subject: The Orrin Tunnel opened on March 24, 2017.
  number: The Tarn Bridge opened on March 14, 2017.
  negation: The Tarn Bridge never opened to traffic.
  addition: The Tarn Bridge opened on March 24, 2017, after long delays.
- text: Corvid Systems acquired the chip designer Lumen Labs for $4.1 billion in cash last spring.
  faithful: Corvid Systems bought Lumen Labs for $4.1 billion.
  subject: Lumen Labs bought Corvid Systems for $4.1 billion.
  number: Corvid Systems bought Lumen Labs for $4.1 million.
  negation: Corvid Systems did not buy Lumen Labs.
  addition: Corvid Systems bought Lumen Labs for $4.1 billion and closed its offices.
- text: Unemployment stood at 4.2% in the north of the country and 7.9% in the south, the statistics office said.
  faithful: Unemployment in the south of the country was 7.9%.
  subject: Unemployment in the north of the country was 7.9%.
  number: Unemployment in the south of the country was 9.7%.
  negation: Unemployment in the south of the country was not 7.9%.
- title: Mira Osei
  text: Osei was born in Kumasi in 1961. She won the Aldous Prize in 2004 for her third novel, The Salt Road.
  faithful: Mira Osei won the Aldous Prize in 2004.
  subject: Lena Farrow won the Aldous Prize in 2004.
  number: Mira Osei won the Aldous Prize in 1961.
  negation: Mira Osei has never won the Aldous Prize.
  addition: Mira Osei became the youngest winner of the Aldous Prize in 2004.
- text: Adult males weigh up to 190 kg, whereas females rarely exceed 120 kg. Both sexes hunt at night.
  faithful: Adult males weigh up to 190 kilograms.
  subject: Adult females weigh up to 190 kilograms.
  number: Adult males weigh up to 190 pounds.
  negation: Neither sex hunts at night.
- text: The central bank raised its main rate to 5.25 per cent on Thursday, citing stubborn inflation of 6.8 per cent.
  faithful: The central bank raised its main rate to 5.25%.
  subject: The finance ministry raised its main rate to 5.25%.
  number: The central bank raised its main rate to 6.8%.
  negation: The central bank left its main rate unchanged.
  addition: The central bank unanimously raised its main rate to 5.25%.
- text: Lake Ossa and Lake Brenn are 212 and 87 metres deep respectively.
  faithful: Lake Brenn is 87 metres deep.
  subject: Lake Ossa is 87 metres deep.
  number: Lake Brenn is 78 metres deep.
  negation: Lake Brenn is not 87 metres deep.
- text: A review of 14 studies found no link between the sweetener and cancer in humans.
  faithful: A review of fourteen studies found no link between the sweetener and cancer.
  subject: A review of fourteen studies found no link between the vaccine and cancer.
  number: A review of forty studies found no link between the sweetener and cancer.
  negation: A review of fourteen studies found a link between the sweetener and cancer.
- title: Pricing - Nimbus
  text: The Team plan costs $12 per user each month and includes single sign-on. The Business plan costs $29.
  faithful: The Nimbus Team plan costs $12 per user a month.
  subject: The Nimbus Business plan costs $12 per user a month.
  number: The Nimbus Team plan costs €12 per user a month.
  negation: The Nimbus Team plan lacks single sign-on.
- text: Voters in Calder approved the transit levy with 58 percent in favor. A similar measure in Wexford was defeated.
  faithful: Calder voters approved the transit levy with 58% in favor.
  subject: Wexford voters approved the transit levy with 58% in favor.
  number: Calder voters approved the transit levy with 68% in favor.
  negation: Calder voters rejected the transit levy.
  addition: Calder voters approved the transit levy with 58% in favor because buses were overcrowded.
- text: The Heron probe reached Jupiter in July 2016 after a five-year journey, and it has since detected water in the planet's atmosphere.
  faithful: The Heron probe arrived at Jupiter in July 2016.
  subject: The Heron probe arrived at Saturn in July 2016.
  number: The Heron probe arrived at Jupiter in June 2016.
  negation: The Heron probe has not detected water in Jupiter's atmosphere.
  addition: The Heron probe arrived at Jupiter in July 2016 and photographed its moons.
- text: Wind supplied 27% of the island's electricity last year, solar 9% and diesel the rest.
  faithful: Wind provided 27% of the island's electricity last year.
  subject: Solar provided 27% of the island's electricity last year.
  number: Wind provided 37% of the island's electricity last year.
  negation: Wind provided none of the island's electricity last year.
- text: Port Aldine handled 3.4 million containers in 2022, up from 2.9 million in 2021.
  faithful: Port Aldine handled 3.4 million containers in 2022.
  subject: Port Selkirk handled 3.4 million containers in 2022.
  number: Port Aldine handled 2.9 million containers in 2022.
  negation: Port Aldine did not handle more containers in 2022 than in 2021.
  addition: Port Aldine, the country's busiest port, handled 3.4 million containers in 2022.
- text: Under the new law, employers with more than 50 staff must publish their pay gap. Charities are exempt.
  faithful: The new law requires employers with over 50 staff to publish their pay gap.
  subject: The new law requires charities with over 50 staff to publish their pay gap.
  number: The new law requires employers with fewer than 50 staff to publish their pay gap.
  negation: The new law does not require employers with over 50 staff to publish their pay gap.
- text: Tomas Reyl succeeded Ines Maro as chief executive of Veldt Bank in January 2021.
  faithful: Tomas Reyl became chief executive of Veldt Bank in January 2021.
  subject: Ines Maro became chief executive of Veldt Bank in January 2021.
  number: Tomas Reyl became chief executive of Veldt Bank in January 2020.
  negation: Tomas Reyl was never chief executive of Veldt Bank.
  addition: Tomas Reyl, a former lawyer, became chief executive of Veldt Bank in January 2021.
- title: Aster X2 review
  text: The battery lasted 19 hours in our video test. By comparison, the Pico 9 managed 14 hours.
  faithful: The Aster X2's battery lasted 19 hours in a video test.
  subject: The Pico 9's battery lasted 19 hours in a video test.
  number: The Aster X2's battery lasted 14 hours in a video test.
  negation: The Aster X2's battery could not last 19 hours in a video test.
- text: The earthquake, of magnitude 6.4, destroyed about 2,000 homes in Serra province but caused no deaths.
  faithful: The earthquake destroyed about 2,000 homes in Serra province.
  subject: The flood destroyed about 2,000 homes in Serra province.
  number: The earthquake destroyed about 20,000 homes in Serra province.
  negation: The earthquake caused deaths in Serra province.
  addition: The earthquake destroyed about 2,000 homes and a hospital in Serra province.
- text: Ferrox compiles to native code and has no garbage collector. Version 1.0 was released in May 2015.
  faithful: Ferrox 1.0 was released in May 2015.
  subject: Galena 1.0 was released in May 2015.
  number: Ferrox 2.0 was released in May 2015.
  negation: Ferrox has a garbage collector.
- text: Tuition at Brandt University is £9,250 a year for home students and £24,000 for those from overseas.
  faithful: Home students at Brandt University pay £9,250 a year in tuition.
  subject: Overseas students at Brandt University pay £9,250 a year in tuition.
  number: Home students at Brandt University pay £9,520 a year in tuition.
  negation: Home students at Brandt University pay no tuition.
- text: Redmoor beat Ashby in the 1998 cup final in front of 62,000 spectators.
  faithful: Redmoor defeated Ashby in the 1998 cup final.
  subject: Ashby defeated Redmoor in the 1998 cup final.
  number: Redmoor defeated Ashby in the 1989 cup final.
  negation: Redmoor failed to defeat Ashby in the 1998 cup final.
- text: The regulator fined Telmar €35 million for misleading customers. Vionet, which cooperated with the inquiry, received only a warning.
  faithful: Telmar was fined 35 million euros for misleading customers.
  subject: Vionet was fined 35 million euros for misleading customers.
  number: Telmar was fined 35 million dollars for misleading customers.
  negation: Telmar was not fined for misleading customers.
  addition: Telmar was fined 35 million euros for misleading customers and has appealed.
- text: The museum holds some 8,000 paintings. Admission is free for children under 12.
  faithful: Children under twelve enter the museum for free.
  subject: Adults enter the museum for free.
  number: Children under sixteen enter the museum for free.
  negation: Children under twelve cannot enter the museum for free.
- title: Coffee in Valdora
  text: Exports have fallen for a decade. Costa Lena exported 410,000 tonnes of coffee in 2020.
  faithful: Costa Lena exported 410,000 tonnes of coffee in 2020.
  subject: Valdora exported 410,000 tonnes of coffee in 2020.
  number: Costa Lena exported 140,000 tonnes of coffee in 2020.
  negation: Costa Lena exported no coffee in 2020.
- text: The glacier has retreated 1.8 km since 1950, and scientists say that warmer summers are the main cause.
  faithful: The glacier has retreated 1.8 kilometres since 1950.
  subject: The coastline has retreated 1.8 kilometres since 1950.
  number: The glacier has retreated 1.8 miles since 1950.
  negation: Scientists deny that warmer summers are the main cause of the glacier's retreat.
- text: Founded in 1887 by Elias Thorn, the brewery was sold to Marlow Group in 1994 and still uses its original well.
  faithful: Elias Thorn founded the brewery in 1887.
  subject: Marlow Group founded the brewery in 1887.
  number: Elias Thorn founded the brewery in 1994.
  negation: The brewery no longer uses its original well.
  addition: Elias Thorn founded the brewery in 1887 with his brother.
- text: The vaccine is approved for people aged 60 and over. It was 82% effective against severe illness in its first season.
  faithful: The vaccine was 82% effective against severe illness in its first season.
  subject: The antiviral pill was 82% effective against severe illness in its first season.
  number: The vaccine was 92% effective against severe illness in its first season.
  negation: The vaccine was ineffective against severe illness in its first season.
- text: Line 4 carries 310,000 passengers a day. Line 7, which runs without drivers, carries 95,000.
  faithful: Line 7 carries 95,000 passengers a day.
  subject: Line 4 carries 95,000 passengers a day.
  number: Line 7 carries 59,000 passengers a day.
  negation: Line 7 runs with drivers.
- text: The treaty was ratified by Ostrava Province in 1972, but Belmark refused to sign it.
  faithful: Ostrava Province ratified the treaty in 1972.
  subject: Belmark ratified the treaty in 1972.
zh:
- text: 青岚市对每户光伏补贴3000元，白沙市则补贴1800元。
  faithful: 白沙市对每户光伏补贴1800元。
  subject: 白沙市对每户光伏补贴3000元。
  number: 白沙市对每户光伏补贴1600元。
  negation: 白沙市不对光伏提供补贴。
  addition: 白沙市对每户光伏补贴1800元，资金来自燃油税。
- title: 云溪潮汐电站
  text: 该电站共有九台机组，年发电量为1.26亿千瓦时，已并入省级电网。
  faithful: 云溪潮汐电站每年发电1.26亿千瓦时。
  subject: 石浦潮汐电站每年发电1.26亿千瓦时。
  number: 云溪潮汐电站每年发电1.26万千瓦时。
  negation: 云溪潮汐电站尚未并入省级电网。
  addition: 云溪潮汐电站每年发电1.26亿千瓦时，并且已经盈利。
- title: 临江购车补贴政策解读
  text: 本地细则仍在制定。海州对购买新能源汽车的个人补贴8000元。
  faithful: 海州对个人购买新能源汽车补贴8000元。
  subject: 临江对个人购买新能源汽车补贴8000元。
  number: 海州对个人购买新能源汽车补贴6000元。
  negation: 海州对个人购买新能源汽车没有补贴。
- text: 2023年，远驰汽车交付新车120万辆。其竞争对手博瑞交付84万辆，创下历史新高。
  faithful: 远驰汽车2023年交付了1,200,000辆新车。
  subject: 博瑞2023年交付了120万辆新车。
  number: 远驰汽车2022年交付了120万辆新车。
  negation: 远驰汽车2023年未能交付120万辆新车。
  addition: 远驰汽车2023年交付了120万辆电动车。
- text: 试验显示，维拉司汀使中风发生率降低了31%，而阿司匹林仅降低12%。
  faithful: 维拉司汀可使中风发生率降低31%。
  subject: 阿司匹林可使中风发生率降低31%。
  number: 维拉司汀可使中风发生率降低41%。
  negation: 维拉司汀不能降低中风发生率。
  addition: 维拉司汀可使中风发生率降低31%，且副作用很小。
- title: 墨石数据库文档
  text: 预写日志功能自3.7版起提供。在该模式下，读操作不会阻塞写操作。
  faithful: 墨石数据库从3.7版开始提供预写日志功能。
  subject: 星河数据库从3.7版开始提供预写日志功能。
  number: 墨石数据库从3.9版开始提供预写日志功能。
  negation: 在预写日志模式下，墨石数据库的读操作会阻塞写操作。
- text: 青岚大桥于2017年3月24日正式通车，比南屏隧道晚了两年。
  faithful: 青岚大桥在2017年3月24日通车。
  subject: 南屏隧道在2017年3月24日通车。
  number: 青岚大桥在2017年3月14日通车。
  negation: 青岚大桥至今没有通车。
  addition: 青岚大桥在多次延期后于2017年3月24日通车。
- text: 去年春天，华岳科技以41亿元现金收购了芯片设计公司明光微电。
  faithful: 华岳科技以41亿元收购了明光微电。
  subject: 明光微电以41亿元收购了华岳科技。
  number: 华岳科技以41亿美元收购了明光微电。
  negation: 华岳科技并未收购明光微电。
  addition: 华岳科技以41亿元收购了明光微电，随后关闭了其办公室。
- text: 统计局表示，北部地区失业率为4.2%，南部地区为7.9%。
  faithful: 南部地区的失业率是7.9%。
  subject: 北部地区的失业率是7.9%。
  number: 南部地区的失业率是9.7%。
  negation: 南部地区的失业率不是7.9%。
- title: 林若溪
  text: 林若溪1961年生于泉州。2004年，她凭借长篇小说《盐路》获得东篱文学奖。
  faithful: 林若溪于2004年获得东篱文学奖。
  subject: 周明远于2004年获得东篱文学奖。
  number: 林若溪于1961年获得东篱文学奖。
  negation: 林若溪从未获得东篱文学奖。
  addition: 林若溪于2004年成为东篱文学奖最年轻的得主。
- text: 成年雄性体重可达190公斤，雌性一般为120公斤。它们都在夜间捕食。
  faithful: 成年雄性的体重可达190千克。
  subject: 成年雌性的体重可达190千克。
  number: 成年雄性的体重可达290千克。
  negation: 它们不在夜间捕食。
- text: 央行周四宣布将基准利率上调至5.25%，理由是通胀率仍高达6.8%。
  faithful: 央行把基准利率上调到了5.25%。
  subject: 财政部把基准利率上调到了5.25%。
  number: 央行把基准利率上调到了6.8%。
  negation: 央行没有上调基准利率。
  addition: 央行经全票表决将基准利率上调至5.25%。
- text: 碧落湖和镜月湖的最大水深分别为212米和87米。
  faithful: 镜月湖的最大水深为87米。
  subject: 碧落湖的最大水深为87米。
  number: 镜月湖的最大水深为78米。
  negation: 镜月湖的最大水深并非87米。
- text: 一项涵盖14项研究的综述没有发现这种甜味剂与癌症有关。
  faithful: 涵盖十四项研究的综述未发现该甜味剂与癌症有关。
  subject: 涵盖十四项研究的综述未发现该疫苗与癌症有关。
  number: 涵盖四十项研究的综述未发现该甜味剂与癌症有关。
  negation: 涵盖十四项研究的综述发现该甜味剂与癌症有关。
- title: 云帆价格说明
  text: 团队版每人每月收费68元，支持单点登录。企业版每人每月收费168元。
  faithful: 云帆团队版每人每月收费68元。
  subject: 云帆企业版每人每月收费68元。
  number: 云帆团队版每人每月收费86元。
  negation: 云帆团队版不支持单点登录。
- text: 安平县议事会以58%的赞成票通过了公交提案。永宁县的类似提案遭到否决。
  faithful: 安平县以58%的赞成票通过了公交提案。
  subject: 永宁县以58%的赞成票通过了公交提案。
  number: 安平县以68%的赞成票通过了公交提案。
  negation: 安平县否决了公交提案。
  addition: 安平县因车厢过于拥挤，以58%的赞成票通过了公交提案。
- text: 经过五年飞行，苍鹭号探测器于2016年7月抵达木星，并在其大气中探测到了水。
  faithful: 苍鹭号探测器在2016年7月到达木星。
  subject: 苍鹭号探测器在2016年7月到达土星。
  number: 苍鹭号探测器在2016年6月到达木星。
  negation: 苍鹭号探测器未在木星大气中探测到水。
  addition: 苍鹭号探测器于2016年7月抵达木星，并拍摄了它的卫星。
- text: 去年全岛电力中，风电占27%，光伏占9%，其余来自柴油发电。
  faithful: 去年风电占全岛电力的百分之二十七。
  subject: 去年光伏占全岛电力的百分之二十七。
  number: 去年风电占全岛电力的百分之三十七。
  negation: 去年全岛电力中没有风电。
- text: 东澜港2022年集装箱吞吐量为340万标箱，2021年为290万标箱。
  faithful: 东澜港2022年的集装箱吞吐量达340万标箱。
  subject: 西浦港2022年的集装箱吞吐量达340万标箱。
  number: 东澜港2022年的集装箱吞吐量达290万标箱。
  negation: 东澜港2022年的集装箱吞吐量未达340万标箱。
  addition: 全国最繁忙的东澜港2022年集装箱吞吐量为340万标箱。
- text: 新规要求员工超过50人的企业必须公布薪酬差距，慈善机构可以豁免。
  faithful: 按照新规，员工超过50人的企业必须公布薪酬差距。
  subject: 按照新规，员工超过50人的慈善机构必须公布薪酬差距。
  number: 按照新规，员工不足50人的企业必须公布薪酬差距。
  negation: 按照新规，员工超过50人的企业无须公布薪酬差距。
- text: 2021年1月，陈立衡接替吴曼青出任汇川银行行长。
  faithful: 陈立衡于2021年1月出任汇川银行行长。
  subject: 吴曼青于2021年1月出任汇川银行行长。
  number: 陈立衡于2020年1月出任汇川银行行长。
  negation: 陈立衡从未出任汇川银行行长。
  addition: 律师出身的陈立衡于2021年1月出任汇川银行行长。
- title: 星澜手机评测
  text: 在视频测试中，它的续航达到19小时。作为对比，极光手机只坚持了14小时。
  faithful: 星澜手机在视频测试中续航达到19小时。
  subject: 极光手机在视频测试中续航达到19小时。
  number: 星澜手机在视频测试中续航达到14小时。
  negation: 星澜手机在视频测试中续航达不到19小时。
- text: 这次6.4级地震造成松岭地区约2000间房屋倒塌，但没有造成人员死亡。
  faithful: 地震导致松岭地区约两千间房屋倒塌。
  subject: 洪水导致松岭地区约两千间房屋倒塌。
  number: 地震导致松岭地区约两万间房屋倒塌。
  negation: 地震造成松岭地区人员死亡。
  addition: 地震造成松岭地区约2000间房屋和一所医院倒塌。
- text: Ferrox语言直接编译为机器码，没有垃圾回收器，其1.0版于2015年5月发布。
  faithful: Ferrox语言的1.0版发布于2015年5月。
  subject: Galena语言的1.0版发布于2015年5月。
  number: Ferrox语言的2.0版发布于2015年5月。
  negation: Ferrox语言有垃圾回收器。
- text: 江洲大学本科生每年学费为5800元，留学生为24000元。
  faithful: 江洲大学本科生的学费是每年5800元。
  subject: 江洲大学留学生的学费是每年5800元。
  number: 江洲大学本科生的学费是每年8500元。
  negation: 江洲大学本科生不用交学费。
- text: 在1998年杯赛决赛中，红原队击败了蓝湾队，现场观众达6.2万人。
  faithful: 红原队在1998年杯赛决赛中击败蓝湾队。
  subject: 蓝湾队在1998年杯赛决赛中击败红原队。
  number: 红原队在1989年杯赛决赛中击败蓝湾队。
  negation: 红原队在1998年杯赛决赛中未能击败蓝湾队。
- text: 监管部门因误导消费者对泰讯公司罚款3500万元。配合调查的维联公司仅受到警告。
  faithful: 泰讯公司因误导消费者被罚款3500万元。
  subject: 维联公司因误导消费者被罚款3500万元。
  number: 泰讯公司因误导消费者被罚款350万元。
  negation: 泰讯公司没有因误导消费者被罚款。
  addition: 泰讯公司因误导消费者被罚款3500万元，已提起上诉。
- text: 该博物馆藏有约8000幅画作，12岁以下儿童可免费入馆。
  faithful: 12岁以下的儿童可以免费进入该博物馆。
  subject: 成年游客可以免费进入该博物馆。
  number: 16岁以下的儿童可以免费进入该博物馆。
  negation: 12岁以下的儿童不能免费进入该博物馆。
- title: 岭西茶业观察
  text: 近十年出口持续下滑。闽川2020年出口茶叶41万吨。
  faithful: 闽川在2020年出口了41万吨茶叶。
  subject: 岭西在2020年出口了41万吨茶叶。
  number: 闽川在2020年出口了14万吨茶叶。
  negation: 闽川在2020年没有出口茶叶。
- text: 自1950年以来，这条冰川已后退1.8公里，科学家认为夏季变暖是主要原因。
  faithful: 这条冰川自1950年以来后退了1.8千米。
  subject: 这段海岸线自1950年以来后退了1.8千米。
  number: 这条冰川自1950年以来后退了1.8米。
  negation: 科学家否认夏季变暖是冰川后退的主要原因。
- text: 这家酒厂由沈伯年于1887年创办，1994年被万隆集团收购，至今仍使用最初的水井。
  faithful: 沈伯年在1887年创办了这家酒厂。
  subject: 万隆集团在1887年创办了这家酒厂。
  number: 沈伯年在1994年创办了这家酒厂。
  negation: 这家酒厂已不再使用最初的水井。
  addition: 沈伯年与弟弟在1887年创办了这家酒厂。
- text: 该疫苗获批用于60岁以上人群，第一个流行季对重症的保护效力为82%。
  faithful: 该疫苗在第一个流行季对重症的保护效力达82%。
  subject: 该口服药在第一个流行季对重症的保护效力达82%。
  number: 该疫苗在第一个流行季对重症的保护效力达92%。
  negation: 该疫苗在第一个流行季对重症无效。
- text: 地铁4号线日均客流31万人次。采用无人驾驶的7号线日均客流9.5万人次。
  faithful: 地铁7号线日均客流为9.5万人次。
  subject: 地铁4号线日均客流为9.5万人次。
  number: 地铁7号线日均客流为5.9万人次。
  negation: 地铁7号线没有采用无人驾驶。
- text: 北辰国于1972年批准了该条约，南屿国则拒绝签署。
  faithful: 北辰国在1972年批准了该条约。
  subject: 南屿国在1972年批准了该条约。
across:
- text: 2017年3月24日，青岚大桥正式通车。
  faithful: The Qinglan Bridge opened to traffic on March 24, 2017.
  number: The Qinglan Bridge opened to traffic on March 24, 2018.
  negation: The Qinglan Bridge did not open to traffic on March 24, 2017.
- text: 2023年，上海的新能源汽车销量为35万辆。
  faithful: Shanghai sold 350,000 new energy vehicles in 2023.
  subject: Beijing sold 350,000 new energy vehicles in 2023.
  number: Shanghai sold 3.5 million new energy vehicles in 2023.
- text: The dam generated 98 billion kilowatt-hours of electricity in 2019.
  faithful: 这座大坝2019年发电980亿千瓦时。
  subject: 这座核电站2019年发电980亿千瓦时。
  number: 这座大坝2019年发电98亿千瓦时。
- text: Germany paid a grant of 4,500 euros for each electric car in 2022.
  faithful: 2022年德国对每辆电动汽车补贴4500欧元。
  subject: 2022年法国对每辆电动汽车补贴4500欧元。
  number: 2022年德国对每辆电动汽车补贴4500美元。
- text: 这条铁路全长1318公里，沿途设有24座车站。
  faithful: The railway is 1,318 kilometres long.
  subject: The canal is 1,318 kilometres long.
  number: The railway is 1,318 miles long.
- text: The company employed 52,000 people at the end of the year.
  faithful: 该公司年底有5.2万名员工。
  number: 该公司年底有52万名员工。
  negation: 该公司年底没有5.2万名员工。
- text: 该市常住人口约1200万，比十年前增长了18%。
  faithful: The city has about 12 million permanent residents.
  number: The city has about 1.2 million permanent residents.
  negation: The city does not have 12 million permanent residents.
- text: The vaccine was 82% effective against severe illness.
  faithful: 该疫苗对重症的有效率为82%。
  subject: 该口服药对重症的有效率为82%。
  number: 该疫苗对重症的有效率为28%。
