#!/bin/sh
# A pipeline outside Terraform publishes a version of the function. The mock routes by the header.
set -eu
printf 'release %s' "$TF_VAR_step" > release.txt
python3 -m zipfile -c release.zip release.txt
curl -q -fsS --noproxy '*' -o /dev/null -X PUT -H 'Content-Type: application/json' \
  -H 'Authorization: AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/lambda/aws4_request' \
  -d "{\"ZipFile\": \"$(base64 -w0 release.zip)\", \"Publish\": true}" \
  "$AWS_ENDPOINT_URL/2015-03-31/functions/prod0100-charge/code"
