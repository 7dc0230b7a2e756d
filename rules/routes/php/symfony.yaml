packages: [Symfony]
controllers: [{match: 'Symfony\Component\Routing\{Annotation,Attribute}\Route', prefix: "arg[1,path]"}]
checks: {authorisation: ["*.denyAccessUnlessGranted"]}
lookups: [find, findOneBy]
responses: [json]
