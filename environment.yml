# The whole course from conda-forge. Create it from this folder; see docs/setup.md.
name: bias-variance
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  # The package
  - anywidget>=0.9.13
  - chardet>=7.4
  - ipython>=8.18
  - ipywidgets>=8.1
  - joblib>=1.4
  - matplotlib-base>=3.10
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - scikit-learn>=1.6
  - scipy>=1.13
  - tqdm>=4.66
  # Notebooks and slides
  - ipykernel>=6.29
  - jupyterlab>=4.2
  - voila>=0.5.8
  # The book
  - filelock>=3.13
  - furo>=2024.8
  - myst-nb>=1.2
  - nodejs>=20
  - sphinx>=8
  # Tests
  - distributed>=2024.8
  - hypothesis>=6.100
  - mpmath>=1.3
  - nbclient>=0.10
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.5
  - pip
  - pip:
      - --editable .
      - myst-parser>=5.2  # newer than conda-forge's
