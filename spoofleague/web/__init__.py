"""What every page shares: middleware, errors, paging, forms, downloads and links."""
