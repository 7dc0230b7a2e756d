language: python
packages: [websockets, socketio, flask_socketio, pika, kafka, paho, discord, telegram, mcp, fastmcp, channels]
sources:
  - {match: "websockets.{connect,serve.param[1]}.recv"}
  - {match: "kafka.KafkaConsumer[*].value"}
entrypoints:
  - {decorator: ["{socketio.Server,socketio.AsyncServer}.{on,event}"], taints: "param[2..]"}
  - {decorator: flask_socketio.SocketIO.on, taints: "param[*]"}
  - {call: "*.basic_consume", handler: "arg[2,on_message_callback]", taints: "param[4]"}
  - {base: "channels.generic.websocket.{,Async}{,Json}WebsocketConsumer", names: [receive, receive_json], taints: "param[*]"}
  - {decorator: "discord.ext.commands.{command,Bot.command}", taints: "param[2..]"}
  - {decorator: "{mcp.server.fastmcp.FastMCP,mcp.server.MCPServer,fastmcp.FastMCP}.{tool,resource}", taints: "param[*]", skips: "*.Context"}
examples:
  - |
    import os, socketio
    server = socketio.Server()

    @server.on("ping")
    def ping(sid, host):
        os.system("echo " + sid)  # clean
        os.system("ping " + host)  # flow: command
