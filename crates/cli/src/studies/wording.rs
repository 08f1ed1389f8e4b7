//! What the program calls the results and flags of each kind of code.

use app::memories::own_code::OwnCode;

#[derive(Clone, Copy)]
pub struct Words {
    pub one: &'static str,
    pub many: &'static str,
    pub file_flag: &'static str,
    pub timeout_flag: &'static str,
}

impl Words {
    pub fn of(code: OwnCode) -> Self {
        match code {
            OwnCode::Pipeline => {
                Self { one: "answer", many: "answers", file_flag: "--pipeline", timeout_flag: "--pipeline-timeout" }
            }
            OwnCode::Memory => {
                Self { one: "memory", many: "memories", file_flag: "--memories", timeout_flag: "--memory-timeout" }
            }
        }
    }
}
