# The same kit for conda, mamba or micromamba:
#   conda env create -f environment.yml
#   conda activate labkit
#   labkit lab
name: labkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  # labkit runs on 3.11 to 3.15, but Binder reads only a pinned version.
  - python=3.12
  - anywidget>=0.9
  - beautifulsoup4>=4.13
  - filelock>=3.12
  - ipython>=7.34
  - ipywidgets>=7.7.1,!=7.8.*,!=8.0.*
  - jupyter_client>=7.4.9
  - jupyterlab>=4.2
  - lazy-loader>=0.4
  - nbclient>=0.9
  - nbformat>=5.9
  - numpy>=1.26
  - pillow>=10.1
  - psutil>=5.9
  - pygments>=2.14
  - pytest>=8
  - pyyaml>=6.0
  - tomli-w>=1.0
  - tqdm>=4.66
  - traitlets>=5.7.1
  # For `pytest --nbval`.
  - hatchling
  - hypothesis
  - nbgrader
  - nbval
  - notebook
  - packaging
  - playwright-python
  - pytest>=9
  - pytest-xdist
  - selenium
  - uv
  # labkit itself, from this folder.
  - pip
  - pip:
      - --editable .
