"""What the options and the YAML settle between them. It takes no model, key or back end to know."""

from crew.dossier import Notify
from crew.errors import ConfigError, suggest
from crew.runs.options import Options
from crew.settings.folders import user_folder
from crew.settings.labels import Labels
from crew.settings.load import load_config
from crew.settings.schema import Config
from crew.text.languages import NAMES, written_in


class Terms:
    """A given `config` takes the place of the YAML."""

    def __init__(self, options: Options, config: Config | None = None) -> None:
        self.options = options
        self.config_folder = user_folder(options.config) if config is None else None
        self.config = config or load_config(self.config_folder, options.domain)
        settings = self.config.settings
        self.depth_name = options.depth or settings.depth
        if self.depth_name not in settings.depths:
            raise ConfigError(
                f"Unknown depth `{self.depth_name}`. {suggest(self.depth_name, settings.depths)}"
            )
        self.depth = settings.depths[self.depth_name]
        self.style = options.style or settings.style
        self._language = self._known_language(options.language or settings.language)

    def language_for(self, topic: str) -> str:
        return written_in(topic) if self._language == "auto" else self._language

    def labels(self, language: str) -> Labels:
        return self.config.labels_for(language)

    def notice_missing_labels(self, language: str, notify: Notify) -> None:
        if language not in self.config.labels:
            notify(
                "no_labels",
                f"Headings and marks are in English: labels.yaml has no `{language}` "
                f"({NAMES[language]}). Add it there, or choose another --language.",
            )

    def _known_language(self, code: str) -> str:
        known = self.config.languages
        for candidate in (code, code.lower().replace("_", "-").partition("-")[0]):
            if candidate in known:
                return candidate
        raise ConfigError(
            f"No labels for the language `{code}`; add it to labels.yaml. {suggest(code, known)}"
        )
