checks:
  nothing: ["*.{SecurityRequirement,SecurityRequirements,ApiResponse,Scope}"]
lookups: [findById, getById, getOne, getReferenceById, deleteById, findOne]
responses: [print, println, write, sendError, entity]
