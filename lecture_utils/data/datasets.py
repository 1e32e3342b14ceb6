"""The two real data sets that the lessons use."""

from pathlib import Path

import pandas as pd
from sklearn import datasets

AUTO_MPG_PATH = Path(__file__).with_name("auto_mpg.csv")


def load_auto_mpg() -> pd.DataFrame:
    """Fuel economy of 392 cars from 1970 to 1982 (UCI Auto MPG, Quinlan 1993, CC BY 4.0).

    The columns are mpg (miles per US gallon), cylinders, displacement (cubic inches), horsepower,
    weight (pounds), acceleration (seconds from 0 to 60 mph), model_year (70 to 82),
    origin (USA, Europe or Japan) and name.
    """
    return pd.read_csv(AUTO_MPG_PATH)


def load_diabetes() -> tuple[pd.DataFrame, pd.Series]:
    """X and y for 442 diabetes patients, in the original units (Efron et al. 2004).

    X has age, sex (coded 1 and 2), bmi, bp (blood pressure) and the blood serum measurements
    s1 to s6. y, named progression, measures the disease one year later.
    """
    X, y = datasets.load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    return X, y.rename("progression")
