new: 新建
history: 历史
recent: 最近
comma: 、
other_language: {code: en, name: English}

jobs:
  research:
    tab: 研究
    title: 你想了解什么？
    lead: 你会得到一份附有出处的报告。只有两个独立来源都这样说，一条论断才算核实。
    example: 一个问题、一个主题，或一段写明读者和要求的说明
    file: 文件
    file_hint: PDF、Word、PowerPoint、Excel、CSV、EPUB、HTML 或文本。最多 {files} 个，合计 {megabytes} MB。
    start: 开始研究
  audit:
    tab: 审核报告
    title: 这份报告可信吗？
    lead: 逐句对照它引用的网页，再寻找第二个独立来源。
    example: 粘贴报告全文及其引用，或它的网址
    file: 或上传文件
    file_hint: PDF、Word、HTML、Markdown 或文本，不超过 {megabytes} MB。
    start: 开始审核
  check:
    tab: 核查论断
    title: 这些说法属实吗？
    lead: 逐条搜索，并列出支持和反对的原文。
    example: 每行一条，每条只陈述一个事实
    file: 或上传文件
    file_hint: 文本，或含“声明”列的 CSV、Excel。
    start: 开始核查
  batch:
    tab: 批量研究
    title: 每个主题一份报告
    lead: 最多 {topics} 个主题，同时进行 {at_once} 个，另附一张结论汇总表。
    example: 每行一个主题
    file: 或上传文件
    file_hint: 文本，或含“主题”列的 CSV、Excel、YAML、JSON Lines。
    start: 全部开始

form:
  depth: 深度
  style: 体裁
  domain: 领域
  language: 报告语言
  own: 添加你自己的链接和文件
  links: 链接
  links_hint: 每行一个，会优先阅读。
  only_files: 只搜索我的文件，不搜索网络
  show_plan: 搜索之前先让我修改计划
  cited_only: 只读它引用的网页，不另行搜索

choices:
  depth: {quick: 快速, standard: 标准, deep: 深入}
  style: {report: 报告, comparison: 对比, brief: 简报, slides: 幻灯片}
  domain: {none: 通用, academic: 学术, market: 市场, medical: 医学, software: 软件}
  language: {auto: 与输入相同, en: English, zh: 中文}

summary:
  title: 开始之前
  model: 模型
  search: 搜索
  local: 你的文件
  cost: 费用
  about: 约 {}
  free: 模型不收费
  unknown: 不知道该模型的价格
  size:
    research: 最多 {pages} 个网页，约 {tokens} 个词元。
    batch: 按每个主题计：最多 {pages} 个网页，约 {tokens} 个词元。
    check: 按一份读 {pages} 个网页的报告计（{tokens} 个词元）。论断少则更少，多则更多。
    audit: 按一份读 {pages} 个网页的报告计（{tokens} 个词元）。引用的链接越多，用量越大。
  download: 下载
  downloads: "{} MB，只需一次。下载前会先询问你。"
  keyless: 使用在线模型，报告会好得多。请把 DEEPSEEK_API_KEY 或 OPENAI_API_KEY 等密钥写入 .env 文件，再重新启动 twosource serve。

setup:
  checking: 正在测试模型和搜索…
  ready: 配置正常
  failing: 运行很可能失败
  how_to_fix: 修改密钥或选项后，请重新启动 twosource serve。
  details: 其余配置
  again: 重新检查
  parts: {Keys: 密钥, Model: 模型, Judge: 判定, Local: 本地模型, Search: 搜索, Reader: 网页读取, Cache: 缓存}

download:
  title: 要下载模型吗？
  text: 这次运行需要本机还没有的模型。它们来自 Hugging Face，只需下载一次。
  accept: 下载并继续
  decline: 暂不下载

plan:
  title: 研究计划
  text: 将研究下列问题。你可以改写、增加或删除，每行一个。
  approve: 按此研究

kinds: {research: 报告, check: 事实核查, audit: 审核, ask: 追问, refresh: 更新后的报告, batch: 批量研究}
above: {batch: 所属批次：, ask: 追问自：, refresh: 更新自：}

states:
  running: 进行中
  waiting: 等你确认
  elsewhere: 在别处进行
  finished: 已完成
  cancelled: 已取消
  failed: 失败
  stopped: 已中断
  unfinished: 未完成
  not_started: 未开始
  partial: 部分完成
  no_evidence: 没有证据
  damaged: 已损坏

watch:
  phases: [计划, 阅读, 交叉核对, 撰写]
  cancel: 取消
  resume: 继续
  explained:
    running: 可以关闭此页。工作会继续，之后可在“历史”中找到。
    waiting: 等待期间不产生费用。
    elsewhere: 这项工作正由另一个程序（如命令行）进行。
    cancelled: 已完成的步骤都已保存，继续时不会重复计费。
    failed: 已完成的步骤都已保存。排除原因后即可继续。
    stopped: 工作在完成前中断了。已完成的步骤都已保存，继续时不会重复计费。
  set_otherwise: 它开始时用的是另一个模型或搜索，在这里继续将改用本应用的配置。要保留原配置，请在终端使用 twosource resume。
  pages: 网页
  verified: 已核实
  unverified: 未核实
  disputed: 有争议
  tokens: 词元
  cost: 费用
  unknown: 价格未知
  claims: 目前的论断
  provisional: 每条论断起初都是未核实。交叉核对结束之前，状态还可能改变。
  no_claims: 还没有。读到网页后，论断会出现在这里。
  more: 另有 {} 条。
  activity: 动态
  starting: 正在启动…
  sources: 来源
  no_sources: 还没有。

log:
  "Searching:": 搜索
  "Reading:": 阅读
  "Read:": 已读
  "Checking:": 核对
  "Round ": 第 {} 轮
  Writing the report: 撰写报告
  "Model:": 模型
  "Search:": 搜索方式
  That round added nothing new, so research ends here.: 这一轮没有新发现，搜索到此结束。

batch:
  done: 已完成 {done} / {count}
  index: 下载汇总表
  in_a_terminal: 这个批次是在终端启动的。在终端再次执行同一命令，即可完成剩余部分。

list:
  search: 搜索
  hint: 主题或结论中的词
  count: 共 {} 条
  empty: 这里还是空的。你的报告会列在这里，包括用命令行生成的。
  no_match: 没有同时包含这些词的记录。
  newer: 较新
  older: 较早

report:
  download: 下载
  formats: {md: Markdown, html: 网页, docx: Word, pdf: PDF, bib: BibTeX 参考文献, ris: RIS 参考文献, json: 数据}
  refresh: 更新
  refresh_hint: 重新阅读来源，看看有什么变化。费用可能与一份新报告相当。这份报告会原样保留。
  refresh_now: 立即更新
  earlier: 原报告
  all_topics: 全部主题
  newer: 已有更新的版本：
  ask: 追问
  follow_ups: 追问
  question: 还想了解什么？
  no_search: 只根据已读过的网页回答
  send: 提问
  evidence: 完整回答和证据
  open: 打开

problem:
  title: 无法显示
  locked: 请打开终端里的地址

errors:
  locked: 本应用只能通过 twosource serve 在终端打印的地址打开。每次启动，这个地址都会改变。
  offline: 应用没有响应。如果 twosource serve 已停止，请重新启动，并打开它打印的地址。
  no_script: 本应用需要 JavaScript。请为此地址启用它。
  not_found: 没有这个页面或记录。它可能已被移动或删除。
  too_large: 超过了 {megabytes} MB。请减少文件或换用较小的文件。
  too_many_files: 文件超过了 {count} 个。要使用整个文件夹，请在启动 twosource serve 时加上 --sources。
  too_many_links: 链接超过了 {count} 个。请只保留最重要的。
  too_many_runs: 已有 {count} 项工作在进行，达到了上限。请等待其中一项结束，或在“历史”中取消一项。
  no_topic: 请先写下问题或主题。
  no_text: 请先粘贴文字或选择文件。
  no_files: 要只搜索你的文件，请至少添加一个。
  text_and_file: 同时有文字和文件，请只保留一种。
  file_type: 无法读取 {name}。请另存为 PDF、Word（.docx）、Excel（.xlsx）、PowerPoint（.pptx）或文本。
  bad_link: "{link} 不是网址。请写成 https://example.org/page 的形式。"
  bad_plan: 请至少保留一个问题，每个不超过 {characters} 个字符。
  other: 未能完成：{detail}
