# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/aws" {
  version = "4.23.0"
  hashes = [
    "h1:b1X7sMItelOizlC8X/yP5yjctCrch0asfZBOL+qF9UA=",
  ]
}
