"""Opening pictures, and measuring masks of pixels."""

PDF_SIGNATURE = rb"%PDF-"
SVG_SIGNATURE = rb"(?s)(\xef\xbb\xbf)?\s*+(<[?!].{0,4000}?)?<svg[\s>]"
