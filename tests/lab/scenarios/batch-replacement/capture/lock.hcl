# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/aws" {
  version = "6.7.0"
  hashes = [
    "h1:qZvxVVNDmpUuUbIRJg9qbCfXkN+NTScuge5qMet42n4=",
  ]
}
