checks:
  authentication: ["express-jwt{,.expressjwt}", koa-jwt, express-basic-auth, passport.authenticate, jsonwebtoken.verify]
  throttle: ["express-rate-limit{,.rateLimit}", express-slow-down, koa-ratelimit]
  csrf: [csurf, koa-csrf]
  nothing: ["{passport,koa-passport}.{initialize,session}", feature-policy, "helmet.*", permissions-policy]
lookups: [findById, findByPk, findOne, findUnique, findFirst, findOneBy, findByIdAndUpdate, findByIdAndDelete, findByIdAndRemove, findOneAndUpdate, findOneAndDelete, deleteOne, updateOne, destroy]
responses: [send, json, end, write]
