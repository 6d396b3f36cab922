# From the checkout:  conda env create -f environment.yml  (or micromamba create -f environment.yml)
name: course-eval
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - charset-normalizer>=3.4
  - filelock>=3.16
  - ipywidgets>=7.7.1
  - jinja2>=3.1
  - jupyterlab>=4.4
  - markdown-it-py>=3
  - matplotlib-base>=3.10
  - mdit-py-plugins>=0.4
  - nbformat>=5.10
  - numpy>=2.1
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=11
  - psutil>=5.9
  - pyyaml>=6
  - rich>=13.9
  - scikit-learn>=1.6
  - scipy>=1.15
  - traitlets>=5.7
  - typer>=0.16
  # pip installs the checkout itself, and the one package that conda-forge lacks.
  - pip
  - pip:
      - math-core>=0.9,<0.10
      - .
