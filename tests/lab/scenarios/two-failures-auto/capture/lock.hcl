# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/aws" {
  version = "5.31.0"
  hashes = [
    "h1:Waf8yU38StweAOrUkfy/VjLKSxYQC3gflCA8Py6q9ZE=",
  ]
}

provider "registry.terraform.io/hashicorp/local" {
  version = "2.9.0"
  hashes = [
    "h1:rKIt+bdhgwBus4tZx58KMkD4xHKzASGIBEtdgx8/UuI=",
  ]
}
