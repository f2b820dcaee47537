# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/time" {
  version = "0.9.1"
  hashes = [
    "h1:85TZ3zfxbBuTQQBqG7ApieDSw8cP++rturcKBEL0PfE=",
  ]
}
