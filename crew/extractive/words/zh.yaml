# Chinese words for working without a capable model. Each entry is a regular expression.
# A list of the same name in en.yaml has the same use.

# Opposites
rise: [增长, 增加, 增至, 上升, 上涨, 上调, 提高, 提升, 升至, 涨至]
fall: [下降, 下跌, 下滑, 下调, 减少, 降低, 降至, 跌至]
approve: [批准, 通过了, 获通过, 获得通过]
reject: [否决, 驳回]
win: [获胜, 战胜, 击败, 胜诉, 赢]
lose: [落败, 不敌, 败诉, 输给, 输了, 负于]
convict: [有罪]
acquit: [无罪]
improve: [改善]
worsen: [恶化]
faster: [更快]
slower: [更慢]

# Measures that are easily taken for each other
revenue: [营收, 收入, 营业额, 销售额]
profit: [利润, 净利, 盈利]
loss: [亏损]
yearly: [同比]
monthly: [环比]
exports: [出口]
imports: [进口]
killed: [死亡, 遇难, 丧生]
injured: [受伤]
length: [全长, 长度, 总长, 长达]
height: [高度, 高达]
width: [宽]

# Words with which a passage stops short of a statement, and those with which a claim does the same
plan: ['计划(?=[在于将到])', '拟(?=[在于将以建收])', 打算, 有望, 或将, '(?<![不尽])可能(?!性)', 预计, 正在考虑]
admits_plan: [计划, 目标, 预测, 预期, 预估, 可能, 将, 拟, 会, 可]
rumour: [网传, 据传, 传闻, 传言, 谣传, 谣言, 涉嫌]
admits_rumour: [可能, 是否, 被指]
admits_others: [之一]
admits_past: [曾, 原, 前]
present: [是, 现任]
future: [将]
correlation: [相关, 有关]
cause: [导致, 引起, 引发, 造成]
condition: [如果, 假如, 一旦]

# Who does what, and whose figure it is
linking_verb: ['(?<![但于还总就也都])是']
pronoun: [该, 其, 这, 此, 它, 他, 她, 我, 本]
sets_apart: [高于, 低于, 多于, 少于, 不同于, '[尚暂并][未无]', 没有]
respectively: [分别]
function_character: ['[年月日前后时中共总全已将还也又再并且但而据在于从至到为是有约达当如因由最第]']

# Disputes
narrows_scope: [在, 其中, 含, 不含, 包括, 不包括, 加上, 如果, 若, 按]
incumbent: [现任, 新任, 目前, 的]
office: [总统, 总理, 首相, 主席, 市长, 部长, 校长, 总裁, 董事长, 首席执行官, CEO, 主教练, 冠军, 首都]

# Which sentences can be notes
needs_context: ['[他她它这那其该此]', 但, 因此, 所以, 然而, 不过, 而且, 同时, 另外, 对此, 例如]
boilerplate: [点击, 版权所有, 责任编辑, 扫码, 关注我们, 本文]
caption: [图为, 资料图, 如图, 上图, 下图, 左图, 右图]
picture_credit: ['摄(?!\w)', 供图, 摄影, 图片来源, '图[/：]']
opinion: ['(?:我|我们|个人)(?:认为|觉得)', 笔者, 在我看来]

# Shortening a sentence
opener: [据悉, 据了解, 据介绍, 此外, 另外, 记者了解到, 值得一提的是, 数据显示, 同时, 不过]
lead_in: ['[^，]{0,12}(?:讯|消息|报道)', '[^，]*(?:数据|报告|财报|公告)显示']
finite_verb: ['[是为了达有获得夺任]', '\d']
dependent_clause: [在, 随着, 由于, 因为, 虽然, 作为]
unfinished: ['[中上时后前里外下来说称]', 表示, 显示, 指出, 认为, 介绍, 宣布, 方面, 期间]
qualifier: [但, 却, 除非, 除了, 如果, 假如, 谣言, 不实, 否认, 辟谣]

# Questions
asking: [什么时候, 为什么, 是什么, 什么, 怎么样, 怎么, 如何, 多少, '哪[些个里年一]*', 是否, 是谁, '[谁吗呢的了是和与]', 比较, 区别]
question_word: [什么, 多少, 多久, 哪, 谁, 何时, 如何, 怎么]
asks_date: [什么时候, 何时, 哪年, 哪一年]
asks_amount: ['多[少长高大久远]']
asks_rate: [率, 增速, 增幅, 占比, 比例]
open_question: [为什么, 怎么, 怎样, 如何, 哪些, 都有, 是否, 吗]
quantity: [人数, 数量, '[量率额价]', 营收, 收入, 人口, 面积]

# Answers
narrower: [预计, 预测, 目标, 有望, 去年, 上年, 上半年, 下半年, 季度]
approximately: [超过, 约, 近]
unit: [美元, 欧元, 港元, 人次, 公里, 公斤, 平方公里, '[元人个次名位家辆吨斤米岁台件例]']

# Comparisons
compares: [还是, 比较, 对比, 相比, 区别, 差异, 不同, 哪]
before_options: [比较, 对比, 选择, 选用, 选, 使用, 该用]
between_options: [以及, 还是, 和, 与, 及, 或]
after_options: [的, 哪, 有什么, 有何, 相比, 对比, 比较, 如何, 怎, 谁, 之间]
