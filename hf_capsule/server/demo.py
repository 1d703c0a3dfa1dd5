"""A page for trying a model, served to this machine alone."""

import os
import signal
import tempfile
from html import escape
from pathlib import Path
from types import ModuleType
from typing import Any

from ..api.predicting import label_rows
from ..errors import CapsuleError
from ..loading import load
from ..model.predictor import Predictor
from ..model.selection import Selection
from ..report.evidence_page import EvidencePage
from ..report.pages import stylesheet
from ..tables.reading import Data

_EXAMPLES = {
    "en": "Type 2 diabetes, hypertension and atrial fibrillation. No fever.",
    "zh": "过去4周内服用过镇静药物",
}


def serve(model: Path | str, port: int | None = None, open_browser: bool = True) -> None:
    """Serve until interrupted. Uploads live in a private folder, which goes when this returns."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as uploads:
        os.environ.update(GRADIO_ANALYTICS_ENABLED="False", GRADIO_TEMP_DIR=uploads)
        try:
            import gradio
        except ImportError:
            raise CapsuleError(
                'The demo needs Gradio: run pip install ".[demo]" in the clone.'
            ) from None
        _page(gradio, load(model), Path(str(model)).name).launch(
            server_name="127.0.0.1",
            server_port=port,
            share=False,
            inbrowser=open_browser,
            ssr_mode=False,
            max_file_size="200mb",
            footer_links=[],
            theme=gradio.themes.Base(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
            css=stylesheet(),
        )


def _page(gradio: ModuleType, model: Predictor, name: str) -> Any:
    def explain(data: Data) -> str:
        page = EvidencePage()
        try:
            for result in label_rows(model, data, Selection(evidence=True), None, "validation"):
                page.add(result.id, result.text, result.labels)
        except ValueError as error:
            return f"<p>{escape(str(error))}</p>"
        return f'<div class="capsule">{page.body()}</div>'

    example = _EXAMPLES.get(model.config.language or "", "")
    with gradio.Blocks(title="hf-capsule", analytics_enabled=False) as page:
        gradio.HTML(
            f"<h1>{escape(name)}</h1>"
            "<p>Suggestions for a person to review. Nothing leaves this machine.</p>"
        )
        with gradio.Row():
            text = gradio.Textbox(example, label="A note or a criterion", lines=6, scale=3)
            table = gradio.File(label="Or a table with a text column", height=180, scale=1)
        button, answer = gradio.Button("Explain", variant="primary"), gradio.HTML()
        button.click(lambda one: explain([one]), text, answer)
        table.upload(lambda path: explain(Path(path)), table, answer)
    return page
