# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/local" {
  version = "2.9.0"
  hashes = [
    "h1:rKIt+bdhgwBus4tZx58KMkD4xHKzASGIBEtdgx8/UuI=",
  ]
}

provider "registry.terraform.io/hashicorp/null" {
  version = "3.3.0"
  hashes = [
    "h1:i6oZOXatQdMCqCJMYVQ/OZSPiiJ7vCYB9PF/BIEeXK8=",
  ]
}
