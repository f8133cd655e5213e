from typing import Any

import click

from gatekeeper.cli.arguments import image_value
from gatekeeper.cli.releasing import EXIT_CODES, release, release_parameters

EXAMPLES = f"""\b
Examples:
  gatekeeper promote staging --image registry.example/agent@sha256:… -- ./deploy.sh
  gatekeeper promote production --image "$IMAGE" -- kubectl set image deploy/agent agent={{image}}

{EXIT_CODES}"""


@click.command(epilog=EXAMPLES)
@click.option("--image", required=True, metavar="REF", callback=image_value, help="A tag is resolved to its digest.")
@release_parameters
def command(image: str, **parameters: Any) -> int:
    """Run COMMAND to deploy an image to ENV, if its certificate stands, and sign a receipt either way.

    COMMAND gets the image by digest, as {image} in its arguments and as GATEKEEPER_IMAGE. No shell is involved.
    """
    return release(image, **parameters)
