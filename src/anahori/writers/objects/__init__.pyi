from . import cutting as cutting
from . import footprint as footprint
from . import sizes as sizes
from . import solid as solid
