//! `skywright-web-tools MODULE SHADERS OUT` writes the module's JavaScript glue, and the renderer's shaders as GLSL.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use serde_json::{Value as Json, json};

fn read_wgsl(folder: &Path) -> Result<naga::Module> {
    let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wgsl"));
    paths.sort();
    let source = paths.iter().map(std::fs::read_to_string).collect::<Result<String, _>>()?;
    naga::front::wgsl::parse_str(&source).map_err(|error| anyhow!(error.emit_to_string(&source)))
}

/// One entry point as GLSL, with the group and the sampler of each texture that it reads.
fn translate(module: &naga::Module, entry: &naga::EntryPoint) -> Result<Json> {
    let mut module = naga::Module { entry_points: vec![entry.clone()], ..module.clone() };
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module)?;
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let stage = glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut source = String::new();
    let reflection = glsl::Writer::new(&mut source, &module, &info, &options, &stage, Default::default())?.write()?;
    let mut textures = serde_json::Map::new();
    for (name, mapping) in reflection.texture_mapping {
        let group = module.global_variables[mapping.texture].binding.as_ref().map(|binding| binding.group);
        let sampler = mapping.sampler.and_then(|sampler| module.global_variables[sampler].name.as_deref());
        textures.insert(name, json!({"group": group, "sampler": sampler.unwrap_or("nearest")}));
    }
    Ok(json!({"source": source, "textures": textures}))
}

fn main() -> Result<()> {
    let Ok([wasm, shaders, out]) = <[_; 3]>::try_from(Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from)))
    else {
        bail!("usage: skywright-web-tools MODULE SHADERS OUT");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).out_name("module").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.demangle(false).remove_name_section(true).generate(&out)?;

    let module = read_wgsl(&shaders)?;
    let mut all = serde_json::Map::new();
    for entry in &module.entry_points {
        all.insert(
            entry.name.clone(),
            translate(&module, entry).with_context(|| format!("the shader {}", entry.name))?,
        );
    }
    std::fs::write(out.join("shaders.js"), format!("export default {};\n", Json::Object(all)))?;
    let is_sampler =
        |variable: &naga::GlobalVariable| matches!(module.types[variable.ty].inner, naga::TypeInner::Sampler { .. });
    let samplers = module.global_variables.iter().filter(|(_, variable)| is_sampler(variable));
    let samplers = Vec::from_iter(samplers.map(|(_, variable)| json!(variable.name).to_string())).join(" | ");
    let types = format!("{{ source: string; textures: Record<string, {{ group: number; sampler: {samplers} }}> }}");
    Ok(std::fs::write(
        out.join("shaders.d.ts"),
        format!("declare const shaders: Record<string, {types}>;\nexport default shaders;\n"),
    )?)
}
