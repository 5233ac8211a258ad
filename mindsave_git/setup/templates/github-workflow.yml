# Written by `git mindsave init --ci github`.
# It runs no code from the pull request. One from a fork gets a read-only token, and is only checked.
name: mindsave

on:
  pull_request:
    types: [opened, reopened, synchronize, closed]

permissions: {}

concurrency:
  group: mindsave-${{ github.event.pull_request.number }}

env:
  MINDSAVE_SOURCE: @SOURCE@
  MINDSAVE_REF: @REF@
  BRANCH: ${{ github.head_ref }}
  BASE: ${{ github.base_ref }}
  TRUNK: @TRUNK@

jobs:
  review:
    if: github.event.action != 'closed'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
@SETUP@
      - name: Fetch the commits of the pull request
        env:
          NUMBER: ${{ github.event.pull_request.number }}
        run: git fetch --quiet --no-tags origin "+refs/pull/$NUMBER/head:refs/pull/head"
      - name: Comment on what the branch learned
        if: github.event.pull_request.head.repo.full_name == github.repository
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          comment="$RUNNER_TEMP/mindsave.md"
          issues="repos/$GITHUB_REPOSITORY/issues"
          git mindsave diff --branch "$BRANCH" --range HEAD..refs/pull/head --format markdown > "$comment"
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- git mindsave -->"))) | .id'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq "$ours")
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/${id%%[!0-9]*}" --field body=@"$comment"
          elif grep -qxF '**New waivers**' "$comment" || [ "$(git mindsave diff --branch "$BRANCH" --json)" != "[]" ]; then
            gh api --silent --method POST "$issues/$NUMBER/comments" --field body=@"$comment"
          fi
      - name: Check the changes against the rejected approaches
        if: ${{ !cancelled() }}
        run: git mindsave check --range HEAD..refs/pull/head

  accept:
    if: github.event.pull_request.merged && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
@SETUP@
      - name: Accept what the branch learned
        run: |
          git -c mindsave.trunk="$TRUNK" mindsave accept --into="$BASE" -- "$BRANCH"
          git mindsave sync
