packages: [javax.ws.rs, jakarta.ws.rs]
registrations: [{decorator: "{javax,jakarta}.ws.rs.{GET,POST,PUT,PATCH,DELETE}"}]
modifiers: [{match: &path "{javax,jakarta}.ws.rs.Path", route: "arg[1,value]"}]
controllers: [{match: *path, prefix: "arg[1,value]"}]
