# yaml-language-server: $schema=schemas/settings.json
# How a run works. Flags beat the environment, which beats this file.
# Your own copy needs only the keys that you change.

# The field of research: software, academic, medical, market, or a folder of your own under domains/.
domain: null

# A CrewAI model string, `embedded`, the path of a .gguf file, or `none`.
# `auto` takes the first provider below whose key is set, else `embedded`.
model: auto
# In a list, the next model takes over when the provider no longer serves the one before it.
provider_models:
  OPENAI_API_KEY: [openai/gpt-6-luna, openai/gpt-5.4-mini]
  ANTHROPIC_API_KEY: [anthropic/claude-sonnet-5, anthropic/claude-sonnet-5-5]
  GEMINI_API_KEY: [gemini/gemini-3.5-flash-lite, gemini/gemini-flash-lite-latest]
  DEEPSEEK_API_KEY: [deepseek/deepseek-flash, deepseek/deepseek-v4-flash]
  DASHSCOPE_API_KEY: [dashscope/qwen-plus, dashscope/qwen-flash]
  OPENROUTER_API_KEY: [openrouter/openai/gpt-6-luna, openrouter/openai/gpt-5.4-mini]

# Options for the run's model: reasoning_effort, temperature, max_tokens, extra_body, base_url,
# context_tokens and concurrency. For example: {reasoning_effort: low, temperature: 0.2}
model_options: {}

# The same options for a model by its name, wherever it is used. `model_options` comes before them.
# These switch thinking off, which is slow and is paid for. DeepSeek's is on again with `type: enabled`.
options_by_model:
  openai/gpt-6-luna: {reasoning_effort: none}
  openrouter/openai/gpt-6-luna: {reasoning_effort: none}
  deepseek/deepseek-flash: {extra_body: {thinking: {type: disabled}}}
  deepseek/deepseek-v4-flash: {extra_body: {thinking: {type: disabled}}}

# Who decides whether a passage supports a claim: `llm` (the Fact-Checker agent), `nli` (a local
# entailment model) or `both`. `auto` is `nli` with `embedded` and `none`, else `llm`.
judge: auto

# Independent origins that a verified claim needs. It can be raised, not lowered.
min_sources: 2

# The report's language, as a code such as en or zh. `auto` is the topic's language.
language: auto

# The shape of the report: report, comparison, brief or slides.
style: report

concurrency: 18      # model calls, searches or pages in flight for one topic
model_timeout: 120   # seconds that a hosted model may take over one reply
model_patience: 600  # seconds to wait for a provider that is rate-limited, overloaded or down

depth: standard
depths:
  quick:
    min_rounds: 1        # rounds that run even if the Planner is content
    rounds: 2            # rounds at most
    questions: 3         # sub-questions a round
    queries: 3           # queries a round
    pages_per_round: 6
    pages: 9             # pages at most, second sources included
    page_tokens: 5000    # how much of a page a model sees; of a longer one, the parts that matter most
    notes_per_page: 10   # at most
    extracts_per_page: 3 # the same without a capable model, unless you set notes_per_page
    second_sources: 2    # single-source claims for which another source is sought
    pairs_per_claim: 2   # passages weighed for a claim: by the local judge, and on each side of a dispute
    sections: 3
    words: 550           # the length that the Writer aims at, where the evidence allows
    # Limits on one topic; null is none. Part of each is held back to write the report, which is then partial.
    model_calls: 150
    tokens: 300000       # prompts and replies together
    seconds: 7200        # ample for the embedded model on a slow machine
    cost_usd: null       # needs the model's price: see `prices`
  standard:
    min_rounds: 2
    rounds: 3
    questions: 4
    queries: 5
    pages_per_round: 6
    pages: 17
    page_tokens: 10000
    notes_per_page: 32
    extracts_per_page: 4
    second_sources: 3
    pairs_per_claim: 3
    sections: 6
    words: 1600
    model_calls: 300
    tokens: 600000
    seconds: 14400
    cost_usd: null
  deep:
    min_rounds: 3
    rounds: 6
    questions: 5
    queries: 8
    pages_per_round: 18
    pages: 100
    page_tokens: 16000
    notes_per_page: 40
    extracts_per_page: 7
    second_sources: 8
    pairs_per_claim: 5
    sections: 9
    words: 4500
    model_calls: 1000
    tokens: 3000000
    seconds: 43200
    cost_usd: null

# US dollars for a million tokens, by the model's name as you give it. These come before the list prices of
# the genai-prices package. A model that is in neither has an unknown cost.
prices: {}
#  openai/my-model: {input: 0.40, output: 1.60}

# The largest prompt, in tokens. A page or a list of claims that is longer goes in parts.
prompt_tokens:
  writer: 48000
  others: 24000
  embedded: 1000

# Hugging Face repositories of the models that run on this machine.
local_models:
  chat: HuggingFaceTB/SmolLM2-1.7B-Instruct
  entailment: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7
  ranking: cross-encoder/ms-marco-MiniLM-L6-v2
  embedding: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
