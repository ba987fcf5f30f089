//! The functions that the scripts in `web/` offer. Each module here is one script, which documents them.

pub mod jobs {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = jobs)]
    extern "C" {
        pub fn start(task: &str, entry: usize, uses_files: bool) -> u32;
        pub fn send(job: u32, request: Vec<u8>);
        #[wasm_bindgen(catch)]
        pub fn receive(job: u32) -> Result<Option<Vec<u8>>, JsValue>;
        pub fn end(job: u32);
    }
}

pub mod owner {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = owner)]
    extern "C" {
        pub fn request() -> Vec<u8>;
        pub fn tell(report: Vec<u8>);
    }
}

pub mod storage {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = storage)]
    extern "C" {
        pub fn get(path: &str) -> Option<String>;
        pub fn set(path: &str, value: &str) -> Option<String>;
        pub fn remove(path: &str);
        pub fn paths(prefix: &str) -> Vec<String>;
        pub fn lock(path: &str) -> bool;
        pub fn unlock(path: &str);
    }
}

pub mod files {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = files)]
    extern "C" {
        pub fn download(name: &str, bytes: Vec<u8>);
        pub fn choose() -> js_sys::Promise;
    }
}

pub mod sound {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = sound)]
    extern "C" {
        pub fn start(rate: usize, tick: &JsValue);
        #[wasm_bindgen(js_name = isRunning)]
        pub fn is_running() -> bool;
        pub fn play(samples: &[f32], gain: f32);
        #[wasm_bindgen(js_name = queueMusic)]
        pub fn queue_music(samples: &[f32]);
        #[wasm_bindgen(js_name = queuedSeconds)]
        pub fn queued_seconds() -> f64;
        #[wasm_bindgen(js_name = setMusicGain)]
        pub fn set_music_gain(gain: f32);
    }
}

pub mod glyphs {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = glyphs)]
    extern "C" {
        pub fn measure(text: &str, size: f32) -> Vec<f32>;
        pub fn draw(text: &str, size: f32) -> Vec<u8>;
    }
}

pub mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(js_namespace = page)]
    extern "C" {
        pub fn source() -> String;
        pub fn address() -> Option<String>;
        pub fn language() -> String;
        pub fn announce(event: &str, detail_json: &str);
        #[wasm_bindgen(js_name = setFullScreen)]
        pub fn set_full_screen(is_on: bool);
        #[wasm_bindgen(js_name = requestPaste)]
        pub fn request_paste();
    }
}
