# The same kit for conda, mamba or micromamba:
#   conda env create -f environment.yml
#   conda activate labkit
#   labkit lab
name: labkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - anywidget>=0.9
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - nbclient>=0.9
  - nbformat>=5.9
  - numpy>=1.26
  - pillow>=10.1
  - psutil>=5.9
  - tqdm>=4.66
  # For `pytest --nbval`.
  - hatchling
  - hypothesis
  - nbgrader
  - nbval
  - notebook
  - playwright-python
  - pytest>=9
  - pytest-xdist
  # labkit itself, from this folder.
  - pip
  - pip:
      - --editable .
