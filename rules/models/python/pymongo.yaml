language: python
packages: [pymongo, motor, flask_pymongo, mongoengine, bson]
sinks:
  - match: "*.{find_one,find_one_and_update,find_one_and_delete,update_one,update_many,delete_one,delete_many,count_documents,aggregate}"
    at: "arg[1,filter,pipeline].**"
    kind: nosql
  - {match: "*.find", at: "arg[1,filter].**", kind: nosql, unless: {"arg[1]": sequence}, if_in_file: "(?i)mongo"}
  - {match: "*.{find,find_one,count_documents,update_one,delete_many}", at: "arg[1,filter].$where", kind: code}
sanitizers:
  - {match: [str, "bson.{ObjectId,objectid.ObjectId}"], clears: [nosql]}
examples:
  - |
    import json, pymongo
    users = pymongo.MongoClient().shop.users
    login = json.loads(input())
    users.find_one({"name": login["name"]})  # flow: nosql
    users.find_one({"name": str(login["name"])})  # clean
