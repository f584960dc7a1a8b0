# Publishes the course as a site. In the repository's Settings > Pages, choose "GitHub Actions" as
# the source, and then run this from the Actions tab each time students should get a new version.
name: Site

on:
  workflow_dispatch:
    inputs:
      course:
        description: The path of your course.toml, if it is not at the top of the repository
        required: false

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          cache: pip
      - run: pip install ".[site]"
      - run: labkit site "$RUNNER_TEMP/site" ${COURSE:+--course "$COURSE"}
        env:
          COURSE: ${{ inputs.course }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
