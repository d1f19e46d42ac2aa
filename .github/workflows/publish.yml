# Publishes the page on each push to main, and the page and the programs for each version tag.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: .ci/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      - run: cp target/site/index.html boardwright.html
      - uses: actions/upload-artifact@v7
        with:
          name: boardwright-page
          path: boardwright.html

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: page
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, system: linux }
          - { runner: macos-latest, system: macos }
          - { runner: windows-latest, system: windows }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      ARCHIVE: boardwright-${{ matrix.system }}.tar.gz
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup default stable
      - run: .ci/program
      - name: Pack the program with its licences
        run: |
          mv target/program boardwright
          tar -czf "$ARCHIVE" boardwright
      - uses: actions/upload-artifact@v7
        with:
          name: boardwright-${{ matrix.system }}
          path: ${{ env.ARCHIVE }}

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [page, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: boardwright-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes boardwright*
        env:
          GH_TOKEN: ${{ github.token }}
