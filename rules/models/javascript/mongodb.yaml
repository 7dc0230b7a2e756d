# MongoDB's driver, Mongoose, and the embedded stores that take the same queries.
language: javascript
packages: [mongodb, mongoose, "@nestjs/mongoose", mongojs, monk, nedb, "@seald-io/nedb", marsdb, meteor/mongo]
types:
  mongodb.Collection:
    - "mongodb.{Db,MongoClient.db,MongoClient.connect.db,MongoClient.connect.param[2],MongoClient.connect.param[2].db}.collection()"
    - "mongoose{,.createConnection,.connection}.{model,collection}()"
    - "{mongoose.Model,nedb,@seald-io/nedb,marsdb.Collection,monk.get(),meteor/mongo.Mongo.Collection}"
sources:
  - {match: "mongodb.Collection.{findOne,findById}", at: "return[*]", threat: stored}
  - {match: "mongodb.Collection.{findOne,findById}", at: "arg[-1].param[2][*]", threat: stored}
  - {match: mongodb.Collection.find, at: "return[*][*]", threat: stored}
sinks:
  - match: &queries
      - "*.find"
      - "mongodb.Collection.{find,update,remove,count,exists,where}"
      - "{mongodb.Collection,*}.{findOne,findOneAndUpdate,findOneAndDelete,findOneAndRemove,findOneAndReplace,findAndModify,updateOne,updateMany,replaceOne,deleteOne,deleteMany,countDocuments}"
    at: "arg[1].**"
    kind: nosql
    unless: {"arg[1].$where": present}
    confidence: medium
  - {match: *queries, at: "arg[1].$where", kind: nosql-script, when: {"arg[1].$where": present}}
  - {match: "*.{update,remove,count}", at: "arg[1].$where", kind: nosql-script, when: {"arg[1].$where": present}}
  - {match: "*.$where", at: "arg[1]!", kind: nosql-script}
  - {match: mongodb.Collection.aggregate, at: ["arg[1]", "arg[1][*].$match.**"], kind: nosql, confidence: low}
  - {match: "mongodb.Collection{,.create,.insertOne,.insert}", kind: mass-assignment}
  - {match: "mongodb.Collection.{findByIdAndUpdate,findOneAndUpdate,updateOne}", at: ["arg[2]", "arg[2].$set"], kind: mass-assignment}
sanitizers:
  - {match: ["mongodb.{ObjectId,ObjectID}", "mongoose.Types.ObjectId"], clears: all}
  - {match: [mongo-sanitize, express-mongo-sanitize.sanitize, mongoose.sanitizeFilter], clears: [nosql]}
guards:
  - {match: ["mongodb.{ObjectId,ObjectID}.isValid", "mongoose.{Types.ObjectId.isValid,isValidObjectId}"], clears: [nosql]}
propagators:
  - {match: "{mongodb.Collection,*}.{findById,findByIdAndDelete,findByIdAndRemove}"}
  - {match: "*.{toArray,lean,populate,toObject}", from: self}
examples:
  - |
    const mongoose = require("mongoose");
    const User = mongoose.model("User", {});
    module.exports = (req, res) => {
      User.findOne({ name: req.body.name }); // flow: nosql
      User.findOne({ name: String(req.body.name) }); // clean
      User.findOne({ name: req.params.name }); // clean
      User.find({ $where: `this.age > ${req.params.age}` }); // flow: nosql-script
      new User(req.body); // flow: mass-assignment
    };
