"""A page for trying a model, served to this machine alone."""

import os
import signal
import tempfile
from html import escape
from pathlib import Path
from typing import Any

from ..errors import CapsuleError
from ..hub.loading import load
from ..inference import Labelling
from .evidence_page import EvidencePage
from .pages import stylesheet

_EXAMPLES = {
    "english": "Type 2 diabetes, hypertension and atrial fibrillation. No fever.",
    "chinese": "过去4周内服用过镇静药物",
}


def serve(model: Any, port: int | None = None, open_browser: bool = True) -> None:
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


def _page(gradio: Any, model: tuple[Any, Any], name: str) -> Any:
    def explain(data: Any) -> str:
        page = EvidencePage()
        try:
            for result in Labelling(model, data, evidence=True):
                page.add(result)
        except ValueError as error:
            return f"<p>{escape(str(error))}</p>"
        return f'<div class="capsule">{page.body()}</div>'

    example = _EXAMPLES["english" if model[1].segmenter == "english" else "chinese"]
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
