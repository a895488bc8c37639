# English words for working without a capable model. Each entry is a regular expression, in which ’ stands for
# either apostrophe. A list of the same name in zh.yaml has the same use.

# Opposites
rise: ['r[io]se[sn]?', rising, 'rais(?:e[sd]?|ing)', 'increas(?:e[sd]?|ing)', 'gr[eo]w(?:s|n|th|ing)?', climbed,
  jumped, surged, soared, 'boost(?:s|ed)?', higher, 'up(?= (?:by |from )?\d)']
fall: ['f[ae]ll(?:s|en|ing)?', 'drop(?:s|ped)?', 'de(?:creas|clin)(?:e[sd]?|ing)', 'reduc(?:e[sd]?|ing|tion)',
  cut, cuts, 'lower(?:s|ed)?', 'shr[aiu]nks?', plunged, slumped, dipped, eased, 'down(?= (?:by |from )?\d)']
approve: [approves, approved, accepts, accepted, passed, upheld]
reject: [rejects, rejected, vetoes, vetoed, overturned, turned down, voted down, struck down]
win: [win, wins, won, beat, beats, defeated]
lose: [lost, loses]
convict: [convicted, '(?<!not )guilty']
acquit: [acquitted]
improve: [improves, improved]
worsen: [worsens, worsened]
faster: [faster]
slower: [slower]

# Measures that are easily taken for each other
revenue: [revenue, revenues, sales, turnover]
profit: [profit, profits, earnings, net income, operating income]
loss: [loss, losses]
yearly: [year.on.year]
monthly: [month.on.month]
exports: [export, exports, exported]
imports: [import, imports, imported]
killed: [killed, died, dead, death, deaths, fatalities]
injured: [injured, wounded, injuries, hurt]
length: [long, length]
height: [tall, high, height]
width: [wide, width]

# Words with which a passage stops short of a statement, and those with which a claim does the same
plan: ['(?:plan(?:s|ned|ning)?|aim(?:s|ed|ing)?|hop(?:es|ed|ing)|intend(?:s|ed)?|expect(?:s|ed)) to',
  '(?:proposes|proposed|projected|forecast|in talks) to', '(?:is|are|was|were) considering']
admits_plan: [will, would, may, might, could, can, to, 'plan\w*', 'aim\w*', goal, 'target\w*', 'expect\w*',
  'propos\w+', 'forecast\w*', 'project\w+', 'consider\w+']
rumour: ['rumou?r(?:ed|s)?', 'alleged(?:ly)?', 'allege[sd]?', accused of, misconception, 'false(?:ly)? claim\w*',
  '(?:ask|investigat|examin|test|wonder|unclear|unknown)\w* (?:whether|if)']
admits_rumour: [may, might, could, whether, 'reported\w*', 'accus\w+', 'suspect\w*', myth, not]
admits_others: [one of, among, a, an, some]
admits_past: ['former\w*', was, were, ex, retired]
present: [is, are, remains, serves]
future: [will]
correlation: ['(?:associated|correlates|correlated|linked) (?:with|to)']
cause: ['caus\w+', lead to, leads to, led to, result in, results in, 'induc\w+', due to]
condition: [if, unless, provided that]

# Who does what, and whose figure it is
auxiliary: [has, have, had, is, are, was, were, been, being, will, be]
mutual_verb: [marr, wed, met, meet, play, border, join, face, date, divorc, resembl, equal, neighbo, rival, tie] # stems
linking_verb: [is, are, was, were, has, have, had]
subordinator: [when, once, if, that, which, who, because, while, after]
pronoun: [it, its, he, his, she, her, they, their, we, our]
sets_apart: [than, unlike, ahead of, behind, not, no, yet to]
respectively: [respectively]

# Disputes
narrows_scope: [in, at, on, for, among, of, with, without, under, during, if, when, by, including, excluding, counting]
incumbent: [current, new, present, incumbent]
shared_role: ['co-\w+', one of, son, daughter, child, brother, sister, former, author, home, name]
name_particle: [de, da, van, von, del, al, bin]

# Which sentences can be notes
needs_context: [he, she, it, they, his, her, its, their, this, that, these, those, such, here, but, and, or, so, then,
  thus, also, others, some say, some would say, however, therefore, instead, otherwise, hence, meanwhile, for example,
  for instance, in other words, in this case, in that case, 'the (?:former|latter|same|following|above)']
boilerplate: [click, subscribe, sign up, sign in, log in to, read more, learn more, all rights reserved, our newsletter,
  we use cookies, uses cookies, privacy policy, 'this (?:article|page|section|post|chapter|document)',
  '(?:shown|described|listed|see) (?:above|below)', '^(?:see|please|retrieved|photo|image)', let’s, we’ll, we’ve,
  we will, we shall, ^how to, '^top \d+', ^a list of, ^list of, ^discover]
caption: [pictured, '(?:file|aerial|satellite|this|handout) (?:photo|photograph|image)', still image, photo provided,
  '^(?:from |top |bottom )?(?:left|right|top|bottom|middle|center|above|below)(?= to right|[:,])']
picture_credit: [photo, photos, photograph, image, images, via, courtesy]
sentence_starter: [The, This, These, In, At, On, It, He, She, They, There, Here]
opinion: ['(?:I|we) (?:think|believe|feel|prefer|recommend)', 'in (?:my|our) (?:opinion|view)', arguably,
  'I(?:’m| am) (?:sure|afraid|convinced)', '(?:is|are) (?:\w+ )?(?:overrated|underrated|a must)',
  '(?:is|are) (?:\w+ ){0,2}(?:the best|the worst|a better|a great|a terrible)(?= (?!sell|known))']

# Shortening a sentence
opener: [nevertheless, nonetheless, moreover, furthermore, additionally, in addition, in fact, indeed, of course,
  interestingly, notably, finally, overall, however, meanwhile, still, yes, no, well]
aside: [who, which, whose, also known as, formerly known as, better known as]
trailer: ['and(?= [A-Z]\w+(?: [A-Z]\w+)* (?:is|was|has)\b)', 'and (?:it|he|she|they)', which, who, whose, where, with,
  followed by, after, a, an, '(?!according|including|depending|assuming|providing|excluding)[a-z]{2,}ing']
finite_verb: [is, are, was, were, has, have, had, won, became, came, made, took, cost, costs, '[a-z]{3,}ed']
dependent_clause: [if, when, while, although, though, because, since, unless, after, before, as, with, despite, should]
qualifier: [but, unless, 'except\w*', only, if, until, although, though, however, not, no, never, 'false\w*', myth,
  'wrong\w*', claim, claims, 'alleged\w*', reportedly, disputed, estimate, estimated, excluding, '\w+n’t']

# Questions
asking: ['compar\w+', versus, vs, difference, differences, between, explain, overview, handle, handles, tell me]
handling: [handle, handles, deal with, deals with, approach, approaches]
question_word: [what, which, who, when, where, why, how]
question_opener: [is, are, what, which, who, how, why, when, should, do, does, can]
asks_date: [^when, '(?:what|which) (?:year|date|day)']
asks_amount: ['how (?:many|much|long|tall|high|old|far|big)']
asks_rate: [percentage]
open_question: ['and (?:what|who|when|where|why|how)']
irregular_verb: [become became, begin began, break broke, build built, buy bought, come came, cost cost, fall fell,
  fly flew, get got, go went, grow grew, have had, hold held, leave left, lose lost, make made, meet met,
  occur occurred, pay paid, run ran, sell sold, sink sank, spend spent, stop stopped, take took, win won, write wrote]
regular_verb: [appear, arrive, close, collapse, die, earn, employ, end, finish, happen, join, land, launch, live, move,
  open, operate, own, pass, play, produce, publish, raise, reach, receive, release, resign, retire, return, score, serve,
  sign, start, weigh]
participle: ['\w{2,}ed', born, built, held, made, sold, won, written, found, shot, set, given, taken, grown]
quantity: [population, price, cost, height, length, number, capacity, rate, area, size, revenue, depth, weight, age]
dimension: [tall, long, high, deep, wide, old]
superlative: ['(?!\w*(?:for|ter|cont|[gq]u|prot|harv|inv)est)[a-z]{3,}est', best, most, first, only]
unique: [last, current, capital, winner, won]
latest: [latest, newest, 'most[ -]recent(?:ly)?', current]

# Answers
not_the_first: [second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, '\d+(?:nd|rd|th)', next, one of, among]
narrower: [except, excluding, former, acting, deputy, vice, assistant, previous, previously, until, would, could,
  might, if]
copula: [is, was, remains, became, becomes, has, holds, as, serves]
past_verb: [was, were, had, became, '(?!united|limited)[a-z]{3,}ed']
preposition: [of, in, for, with, to, from, on, at, after, before, than, against]
approximately: [over, more than, at least, about, around, nearly]
small_number: [two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
nationality: ['\w+(?:ish|ese|[ie]an|ican|ench)']
honorific: [Mr, Mrs, Ms, Dr, Sir, Dame, Prof, President, Senator, Governor, Director, Minister, General]
calendar: ['(?:Jan|Feb)(?:r?uary)?', March, April, June, July, August, '(?:Sept?|Oct|Nov|Dec)(?:[eo]m?ber)?',
  '\w{3,6}day']

# Section titles
no_title: ['\w+ed', '\w+ly', said, says, according, after, before, during, over, not, no, more, most, than, last, one,
  near, other, some, all, up, out, made, found, took]

# Comparisons
compares: [vs, versus, or, 'compar\w+', 'differ\w*', better, 'which\b.*\bbest', '^how do(?= (?!(?:I|we|you)\b))']
before_options: [compare, comparing, comparison of, between, use, choose, pick, buy, better, best]
between_options: [and, or, 'vs\.?', versus, with, to]
after_options: [for, in, when, as, compare, compared, differ, differs, comparison, better, best]
before_criteria: [in terms of, with respect to, regarding, on, by, handle, handles, differ in, differs in]
