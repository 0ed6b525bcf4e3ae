#pragma once

#include "common/json.hpp"

namespace dlx::app {

using dlx::Json;

}  // namespace dlx::app
