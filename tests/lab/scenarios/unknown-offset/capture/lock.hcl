# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/time" {
  version = "0.14.0"
  hashes = [
    "h1:iI9SuNJWhSWVkL7fyFJLWM0+FOEQWythBBR1Rnm4VqA=",
  ]
}
