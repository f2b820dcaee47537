# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/aws" {
  version = "5.31.0"
  hashes = [
    "h1:Waf8yU38StweAOrUkfy/VjLKSxYQC3gflCA8Py6q9ZE=",
  ]
}

provider "registry.terraform.io/hashicorp/random" {
  version = "3.9.0"
  hashes = [
    "h1:LU3WLWFagEEV0x6opZ3OBHYfUTSDXlb9DH/0tgujbPk=",
  ]
}
