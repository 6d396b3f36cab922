# Publishes the course's site. Once, under Settings > Pages, set the source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Build the site
        run: python run.py site _site --package "https://github.com/$GITHUB_REPOSITORY/tree/$GITHUB_REF_NAME"
      - uses: actions/upload-pages-artifact@v5
      - uses: actions/upload-artifact@v7
        with:
          name: notebooks
          path: _site/notebooks
          retention-days: 1

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # Colab opens a notebook only from a repository, and not from a website. So the students' copies
  # go on a branch of their own, which shares no history with the course and is replaced each time.
  colab:
    needs: deploy
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: notebooks
      - name: Publish the notebooks that Colab opens
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet
          git add -- ./*.ipynb
          git -c user.name="Pages workflow" -c user.email="" commit --quiet -m "Publish the notebooks of $GITHUB_SHA"
          git push --force "https://github.com/$GITHUB_REPOSITORY" HEAD:refs/heads/student-notebooks
