packages: [next, "@sveltejs/kit", astro]
files:
  - {file: '(?:^|/)pages/(api/.*)\.[jt]s$'}
  - {file: '(?:^|/)app/(.*?)/?route\.[jt]s$'}
  - {file: '(?:^|/)routes/(.*?)/?\+server\.[jt]s$'}
