variable "step" {
  type    = number
  default = 1
}

resource "terraform_data" "policy" {
  input = { days = var.step * 10 }
}

resource "time_offset" "expiry" {
  base_rfc3339 = "2030-01-01T00:00:00Z"
  offset_days  = terraform_data.policy.output.days
}
