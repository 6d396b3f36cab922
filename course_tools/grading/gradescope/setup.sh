#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Everything goes in /autograder/environment,
# because the system's Python is too old for the course, and Gradescope's own programs need it.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..

own="$PWD/environment"
export UV_PYTHON_INSTALL_DIR="$own/python" UV_NO_CACHE=1
python3 -m pip --version || apt-get install -y python3-pip
python3 -m pip install --quiet --no-cache-dir --target "$own/uv" uv
"$own/uv/bin/uv" venv --no-project --python "$(cat source/python-version)" "$own/venv"
"$own/uv/bin/uv" pip install --quiet --python "$own/venv" source/*.whl

# If the keys do not load here, the build fails, and no student's submission does.
"$own/venv/bin/python" -I -m course_tools.grading.gradescope.autograder --check
