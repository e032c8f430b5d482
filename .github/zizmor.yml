# Gatebook's workflows use only GitHub's own actions, and name them by their major version: whoever could move those
# tags runs the runners too, and a tag brings their security fixes. Any other action must be pinned by its commit.
rules:
  unpinned-uses:
    config:
      policies:
        actions/*: ref-pin
        "*": hash-pin
