# AWS Lambda behind API Gateway. A handler imports nothing that would tell, so this always applies.
language: javascript
types:
  aws-lambda.APIGatewayEvent: ["aws-lambda.{APIGatewayProxyEvent,APIGatewayProxyEventV2,ALBEvent}"]
sources:
  - match: "aws-lambda.APIGatewayEvent.{body,queryStringParameters,multiValueQueryStringParameters,pathParameters,rawQueryString}"
entrypoints:
  - {file: '\.[cm]?[jt]s$', names: [handler, lambdaHandler], params: [aws-lambda.APIGatewayEvent]}
  - {shape: ["^event$", "^_?context$"], params: [aws-lambda.APIGatewayEvent]}
examples:
  - |
    exports.handler = async (event, context) => {
      eval(context.functionName); // clean
      return eval(event.queryStringParameters.sum); // flow: code
    };
