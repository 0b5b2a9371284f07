# shellcheck shell=bash
# Sourced by .ci/run, with the project's Python active. Starts a real Ollama server on loopback for tests/test_ollama.py,
# and stops it when the shell exits. OFL_OLLAMA_DIR keeps the program and the model between runs.

start_ollama() {
    local folder="${OFL_OLLAMA_DIR:-${TMPDIR:-/tmp}/ofl-ollama}" port
    local ollama="$folder/program/bin/ollama"
    mkdir -p "$folder"
    [ -x "$ollama" ] || micromamba create -y -q -p "$folder/program" -c conda-forge 'ollama=*=cpu*' || return

    port=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
    export OLLAMA_HOST="127.0.0.1:$port"
    HOME="$folder" OLLAMA_MODELS="$folder/models" OLLAMA_NO_CLOUD=1 "$ollama" serve >"$folder/server.log" 2>&1 &
    # shellcheck disable=SC2064
    trap "kill $!" EXIT
    for _ in $(seq 60); do
        HOME="$folder" "$ollama" list >/dev/null 2>&1 && break
        sleep 0.5
    done

    if ! HOME="$folder" "$ollama" show smollm2 >/dev/null 2>&1; then
        python -c 'import sys, huggingface_hub as hub
hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "model.safetensors"])' \
            HuggingFaceTB/SmolLM2-135M-Instruct "$folder/weights" || return
        # The template is the model's own, ChatML, in Ollama's syntax.
        cat >"$folder/Modelfile" <<MODELFILE
FROM $folder/weights
TEMPLATE "{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"
MODELFILE
        HOME="$folder" "$ollama" create smollm2 -f "$folder/Modelfile" >>"$folder/server.log" 2>&1 ||
            { tail "$folder/server.log"; return 1; }
    fi
    export OFL_TEST_LLM_URL="http://$OLLAMA_HOST/v1" OFL_TEST_LLM_MODEL=smollm2
}

start_ollama
