variable "step" {
  type    = number
  default = 1
}

resource "aws_sns_topic" "events" {
  count = var.step - 1

  name = "events-${count.index}"
}

resource "aws_ssm_parameter" "titles" {
  name  = "/events/titles"
  type  = "String"
  value = upper("topics")

  description = jsonencode([for topic in aws_sns_topic.events : topic.display_name])
}
