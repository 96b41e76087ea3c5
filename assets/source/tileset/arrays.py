"""Names for the arrays that the art is drawn with."""

import numpy as np
from numpy.typing import NDArray

# Which pixels a shape covers.
Mask = NDArray[np.bool_]
# A number, or a colour, for each pixel.
Field = NDArray[np.float64]
# A whole number for each pixel.
Wholes = NDArray[np.int64]
# Red, green and blue, from 0 to 255.
Colour = NDArray[np.float64]
# Colours from dark to light.
Ramp = NDArray[np.float64]
