"""The five agents: what each is asked, and the code around its reply."""
