      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.base.ref }}
          fetch-depth: 0
      - uses: actions/setup-python@v7
        with:
          python-version: "3.15"
      - name: Install git mindsave
        run: pip install -- "$MINDSAVE_SOURCE"
      - name: Fetch memory
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git config mindsave.remoteRef "$MINDSAVE_REF"
          git mindsave sync
