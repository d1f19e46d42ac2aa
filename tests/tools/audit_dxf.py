"""Prints, as JSON, what ezdxf makes of a DXF."""

import json
import sys

import ezdxf
from ezdxf import recover

drawing = ezdxf.readfile(sys.argv[1])
audits = [drawing.audit(), recover.readfile(sys.argv[1])[1]]
space = drawing.modelspace()
circles = [circle.dxf for circle in space.query("CIRCLE")]
report = {
    "complaints": [entry.message for audit in audits for entry in audit.errors + audit.fixes],
    "units": drawing.units,
    "layers": sorted({entity.dxf.layer for entity in space}),
    "circles": [[circle.center.x, circle.center.y, circle.radius] for circle in circles],
}
print(json.dumps(report))
