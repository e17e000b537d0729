//! Holds calls and answers against the served OpenAPI document, from which clients are generated.

use boon::{Compiler, Schemas};
use serde_json::Value;

use crate::support::{Api, Server};

const NAME: &str = "urn:waypost:openapi";

pub struct Contract {
    pub document: Value,
    compiler: Compiler,
    schemas: Schemas,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Operation {
    pub method: String,
    pub route: String,
}

impl Operation {
    fn pointer(&self) -> String {
        format!("/paths/{}/{}", self.route.replace('/', "~1"), self.method.to_lowercase())
    }

    pub fn takes(&self, method: &str, path: &str) -> bool {
        let [route, path] = [&self.route, path.split('?').next().unwrap()].map(|path| Vec::from_iter(path.split('/')));
        let fits = |(wanted, given): (&&str, &&str)| wanted == given || wanted.starts_with('{');
        self.method == method && route.len() == path.len() && route.iter().zip(&path).all(fits)
    }
}

impl Contract {
    pub fn of(server: &Server) -> Self {
        let (document, mut compiler) = (Api::anonymous(server).below("").get("/openapi.json"), Compiler::new());
        compiler.enable_format_assertions();
        compiler.add_resource(NAME, document.clone()).unwrap();
        Self { document, compiler, schemas: Schemas::new() }
    }

    pub fn operations(&self) -> Vec<Operation> {
        let routes = self.document["paths"].as_object().unwrap().iter();
        let of_route = |(route, methods): (&String, &Value)| {
            let operation = |method: &String| Operation { method: method.to_uppercase(), route: route.clone() };
            Vec::from_iter(methods.as_object().unwrap().keys().map(operation))
        };
        routes.flat_map(of_route).collect()
    }

    pub fn check_schema(&mut self, name: &str, value: &Value) -> Result<(), String> {
        self.check(&format!("/components/schemas/{name}"), value)
    }

    /// A body that is not JSON passes.
    pub fn check_request(&mut self, operation: &Operation, body: &str) -> Result<(), String> {
        let schema = format!("{}/requestBody/content/application~1json/schema", operation.pointer());
        match self.document.pointer(&schema) {
            Some(_) => self.check(&schema, &serde_json::from_str(body).unwrap()),
            None => Ok(()),
        }
    }

    pub fn check_answer(
        &mut self,
        operation: &Operation,
        status: u16,
        media_type: Option<&str>,
        body: &str,
    ) -> Result<(), String> {
        let key = if status < 400 { status.to_string() } else { "default".to_owned() };
        let pointer = format!("{}/responses/{key}", operation.pointer());
        let content = &self.document.pointer(&pointer).ok_or(format!("{status} is not documented"))?["content"];
        match media_type.and_then(|media_type| media_type.split(';').next()) {
            None if content.is_null() => Ok(()),
            Some(_) if !content["*/*"].is_null() => Ok(()),
            Some(kind) if content[kind].is_null() => Err(format!("{kind} is not documented")),
            Some(kind) if kind.ends_with("/json") || kind.ends_with("+json") => {
                let schema = format!("{pointer}/content/{}/schema", kind.replace('/', "~1"));
                self.check(&schema, &serde_json::from_str(body).unwrap())
            }
            Some(_) => Ok(()),
            None => Err("the documented body is missing".to_owned()),
        }
    }

    fn check(&mut self, pointer: &str, value: &Value) -> Result<(), String> {
        let location = format!("{NAME}#{}", pointer.replace('{', "%7B").replace('}', "%7D"));
        let schema = self.compiler.compile(&location, &mut self.schemas).unwrap();
        self.schemas.validate(value, schema).map_err(|error| format!("{error:#}"))
    }
}
