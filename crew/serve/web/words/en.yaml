new: New
history: History
recent: Recent
comma: ", "
other_language: {code: zh, name: 中文}

jobs:
  research:
    tab: Research
    title: What do you want to know?
    lead: You get a cited report, in which a claim is verified only when two independent sources state it.
    example: A question, a subject, or a brief with its audience and limits
    file: Files
    file_hint: PDF, Word, PowerPoint, Excel, CSV, EPUB, HTML or text. Up to {files} files, {megabytes} MB in all.
    start: Start research
  audit:
    tab: Audit a report
    title: Can this report be believed?
    lead: Each sentence is held against the pages that it cites, and then against a second, independent source.
    example: Paste the report with its citations, or its web address
    file: Or upload it
    file_hint: PDF, Word, HTML, Markdown or text, up to {megabytes} MB.
    start: Start audit
  check:
    tab: Check claims
    title: Are these claims true?
    lead: Each claim is searched for, and you see the quotes for and against it.
    example: One claim a line, each stating one fact
    file: Or upload them
    file_hint: Text, or CSV or Excel with a column “claim”.
    start: Check claims
  batch:
    tab: Many topics
    title: A report for each topic
    lead: Up to {topics} topics, {at_once} at a time. You get a table of their conclusions too.
    example: One topic a line
    file: Or upload them
    file_hint: Text, or CSV, Excel, YAML or JSON Lines with a column “topic”.
    start: Start all

form:
  depth: Depth
  style: Style
  domain: Field
  language: Write in
  own: Add your own links and files
  links: Links
  links_hint: One a line. They are read first.
  only_files: Search only my files, not the web
  show_plan: Let me edit the plan before anything is searched
  cited_only: Read only the cited pages, and search for no others

choices:
  depth: {quick: Quick, standard: Standard, deep: Deep}
  style: {report: Report, comparison: Comparison, brief: Brief, slides: Slides}
  domain: {none: General, academic: Academic, market: Market, medical: Medical, software: Software}
  language: {auto: Automatic, en: English, zh: 中文}

summary:
  title: Before you start
  model: Model
  search: Search
  local: your files
  cost: Cost
  about: About {}
  free: Nothing for the model
  unknown: The model’s price is unknown
  size:
    research: Up to {pages} pages and about {tokens} tokens.
    batch: For each topic, with up to {pages} pages and about {tokens} tokens.
    check: That is for a report of {pages} pages ({tokens} tokens). A few claims take less, and a long list more.
    audit: That is for a report of {pages} pages ({tokens} tokens). An audit grows with the number of links.
  download: Download
  downloads: "{} MB, once. You will be asked first."
  keyless: >-
    A hosted model writes a much better report. To use one, put a key such as OPENAI_API_KEY or
    DEEPSEEK_API_KEY in the file .env, and start twosource serve again.

setup:
  checking: Trying the model and the search…
  ready: The set-up works
  failing: A run is likely to fail
  how_to_fix: After changing a key or an option, start twosource serve again.
  details: The rest of the set-up
  again: Check again
  parts: {}

download:
  title: Download models?
  text: This run needs models that are not on this computer yet. They come from Hugging Face, once.
  accept: Download and go on
  decline: Not now

plan:
  title: The plan
  text: These questions will be researched. Reword, add or remove them, one a line.
  approve: Research these

kinds: {research: Report, check: Fact check, audit: Audit, ask: Follow-up, refresh: Refreshed report, batch: Many topics}
above: {batch: "One topic of", ask: "A follow-up to", refresh: "A newer version of"}

states:
  running: Running
  waiting: Waiting for you
  elsewhere: Running elsewhere
  finished: Finished
  cancelled: Cancelled
  failed: Failed
  stopped: Stopped
  unfinished: Unfinished
  not_started: Not started
  partial: Partial
  no_evidence: No evidence
  damaged: Damaged

watch:
  phases: [Plan, Read, Cross-check, Write]
  cancel: Cancel
  resume: Resume
  explained:
    running: You can close this tab. The work goes on, and you will find it under History.
    waiting: Nothing is spent while it waits.
    elsewhere: Another program, such as the command line, is doing this work.
    cancelled: The finished steps are saved, and resuming does not pay for them again.
    failed: The finished steps are saved. Resume once the cause is mended.
    stopped: The work stopped before its end. The finished steps are saved, and resuming does not pay for them again.
  set_otherwise: >-
    It began with another model or search, and would go on with this app’s.
    To keep its own, use twosource resume in a terminal.
  pages: Pages
  verified: Verified
  unverified: Unverified
  disputed: Disputed
  tokens: Tokens
  cost: Cost
  unknown: Price unknown
  claims: Claims so far
  provisional: Every claim starts unverified. Its status can change until the cross-check is over.
  no_claims: None yet. Claims appear as pages are read.
  more: And {} more.
  activity: Activity
  starting: Starting…
  sources: Sources
  no_sources: None yet.

# How a run's messages open, and what is shown for that.
log:
  "Searching:": Searching
  "Reading:": Reading
  "Read:": Read
  "Checking:": Checking
  "Round ": Round {}
  Writing the report: Writing the report

batch:
  done: "{done} of {count} done"
  index: Download table
  in_a_terminal: This batch was begun in a terminal. The same command there does what is unfinished.

list:
  search: Search
  hint: Words of a topic or a conclusion
  count: "Runs: {}"
  empty: Nothing here yet. Your reports will be listed here, also those made on the command line.
  no_match: No run has all of these words.
  newer: Newer
  older: Older

report:
  download: Download
  formats: {md: Markdown, html: Web page, docx: Word, pdf: PDF, bib: BibTeX references, ris: RIS references, json: Data}
  refresh: Refresh
  refresh_hint: Read the sources again and see what has changed. That may cost as much as a new report. This one is kept.
  refresh_now: Refresh now
  earlier: Earlier report
  all_topics: All topics
  newer: "There is a newer version:"
  ask: Ask a follow-up
  follow_ups: Follow-ups
  question: What else do you want to know?
  no_search: Answer only from the pages already read
  send: Ask
  evidence: Full answer and evidence
  open: Open

problem:
  title: This cannot be shown
  locked: Open the printed address

errors:
  locked: >-
    This app opens only from the address that twosource serve printed in the terminal.
    That address changes each time the app is started.
  offline: The app does not answer. If twosource serve was stopped, start it and open the address that it prints.
  no_script: This app needs JavaScript. Switch it on for this address.
  not_found: There is no such page or run. It may have been moved or deleted.
  too_large: That is more than {megabytes} MB. Send fewer or smaller files.
  too_many_files: That is more than {count} files. For a whole folder, start twosource serve with --sources.
  too_many_links: That is more than {count} links. Keep the most important.
  too_many_runs: "{count} runs are under way, which is the limit. Wait for one, or cancel it under History."
  no_topic: Write a question or a subject first.
  no_text: Paste the text or choose a file first.
  no_files: To search only your files, add at least one.
  text_and_file: There is both text and a file. Keep one of the two.
  file_type: "{name} cannot be read. Save it as PDF, Word (.docx), Excel (.xlsx), PowerPoint (.pptx) or text."
  bad_link: "{link} is not a web address. Write it as https://example.org/page."
  bad_plan: Keep at least one question, each of at most {characters} characters.
  other: "{detail}"
