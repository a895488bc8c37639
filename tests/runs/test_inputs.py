from crew.dossier import Document
from crew.runs.inputs import given_sources
from crew.settings.load import load_config
from crew.sources.policy import Screen


def test_given_documents_follow_the_source_policy():
    screen = Screen(load_config(None).sources.model_copy(update={"blocked_keywords": ["casino"]}))
    documents = [Document(url="a", text="Ask ines@mail.example."), Document(url="b", text="A casino.")]
    sources, notices = given_sources(documents, screen)
    assert [source.text for source in sources] == ["Ask [e-mail removed]."]
    assert "blocked_keywords" in notices[0].text
