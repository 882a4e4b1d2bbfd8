# Copy this to botsight.yaml, which `npx cdk deploy` reads. Every top-level key is optional. See docs/aws.md.

crawls:
  - name: shop
    # An EventBridge rate(...) or cron(...), in UTC.
    schedule: cron(0 3 ? * MON *)
    seeds: https://www.example.com/
    # Any option of `botsight crawl`, in camel case. Each run is compared with the last complete one.
    rate: 10
    maxPages: 50000
    # Ends a run, with a report, once it has cost this many US dollars. See docs/cost.md.
    maxCost: 5
    parity: true
    exclude: [/cart, /*?sort=]
    # Kinds of page, and values to take from each page. See docs/extraction.md.
    segments:
      product: /*/p/*
    extract:
      price: { css: .price, required: product }
      sku: { jsonld: Product.sku }

  - name: staging
    schedule: rate(1 day)
    seeds: https://staging.example.com/
    ignoreNoindex: true
    # A Secrets Manager secret that holds {"auth": "user:password"}, {"header": "Name: value"}, or both.
    secret: botsight/staging
    # Files are read when you deploy, from this file's folder.
    # robotsTxt: production-robots.txt
    # list: redirects.csv
# Each of these addresses is asked to confirm, and then gets every crawl's digest and every alarm.
# email: seo@example.com

# Each day, find out from your access logs what Googlebot really requested.
# logs:
#   bucket: example-access-logs
#   prefix: cloudfront/

# Days until a crawl's data is deleted.
retentionDays: 90

# `new` gives the crawler one fixed address for a firewall's allow-list, through a NAT gateway that costs about
# $37 a month. An existing VPC's id, such as vpc-0a1b2c3d, lets it reach the hosts in there.
# vpc: new

# Athena cancels a query that would read more. See docs/athena.md.
# athena: { scanLimitGb: 10 }

# More than a new account allows, and results that an earlier stack left. See docs/aws-resources.md.
# stages:
#   render: { memoryMb: 4096, workers: 20 }
# bucket: example-botsight
# table: example-botsight

# What `botsight crawl --stack` may use, besides the hosts and secrets of the crawls above.
# allowHost: [preview.internal]
# secrets: [botsight/preview]
