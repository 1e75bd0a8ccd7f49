# Stands in for Qwen Code. For each prompt it asks to create a file of that name, and says how many prompts it has had.
echo $$ >>"$HOME/pids"
prompts=0

field() { printf '%s\n' "$line" | sed -n "s/.*\"$1\":\"\{0,1\}\([^\",}]*\).*/\1/p"; }
respond() { echo '{"id":'"$1"',"result":'"$2"'}'; }

while read -r line; do
  id=$(field id)
  case $(field method) in
    initialize) respond "$id" '{"protocolVersion":1,"agentInfo":{"name":"qwen-code"}}' ;;
    session/new) respond "$id" '{"sessionId":"s"}' ;;
    session/set_mode) respond "$id" '{}' ;;
    session/prompt)
      prompts=$((prompts + 1))
      file=$(field text)
      echo '{"id":0,"method":"session/request_permission","params":{"options":[{"optionId":"yes","kind":"allow_once"}],' \
        '"toolCall":{"toolCallId":"c","kind":"edit","content":[{"type":"diff","path":"'"$file"'","newText":"hello"}]}}}'
      while read -r line && [ "$(field id)" != 0 ]; do :; done
      [ "$(field optionId)" != yes ] || echo hello >"$file"
      echo '{"method":"session/update","params":{"sessionId":"s","update":{"sessionUpdate":"agent_message_chunk",' \
        '"content":{"text":"'"**$file** was prompt $prompts"'"}}}}'
      respond "$id" '{"stopReason":"end_turn"}'
      ;;
  esac
done
