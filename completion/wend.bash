# Bash completion for wend. Commands, options and names are asked of the program, so they are never out of date.

_wend_files() {
  compopt -o filenames 2>/dev/null
  mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(shopt -s extglob && compgen -o plusdirs -f -X "${2:-}" -- "$1")
}

# Adds those lines of standard input that begin with $1. Unlike `compgen -W`, this expands nothing in them.
_wend_offer() {
  local line
  while IFS= read -r line; do [[ $line == "$1"* ]] && COMPREPLY+=("$line"); done
  return 0
}

# The same for the last item of a list with commas between.
_wend_offer_item() {
  local earlier=${1%"${1##*,}"} line
  _wend_offer "$1" < <(while IFS= read -r line; do printf '%s\n' "$earlier$line"; done)
}

# _wend_listed PROGRAM KEY [PUZZLE]: the names under KEY in `wend list`. Completing never loads or compiles a file.
_wend_listed() {
  local puzzles=${3:-} puzzle
  [[ $puzzles =~ ^[[:alnum:]_-]+$ ]] || puzzles=$(_wend_puzzles "$1")
  for puzzle in $puzzles; do "$1" list "$puzzle" --format json 2>/dev/null; done |
    grep -o "\"$2\":\[[^]]*" | cut -d[ -f2- | grep -o '"[^"]*"' | tr -d '"' | sort -u
}

_wend_puzzles() { "$1" list --format judge 2>/dev/null; }

_wend() {
  local wend=${1/#\~/$HOME} word=$2 before=$3 command=${COMP_WORDS[1]}
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    _wend_offer "$word" < <("$wend" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p'
      printf '%s\n' --help --version)
    return
  fi
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  case $before in
    --strategy)
      _wend_offer_item "$word" < <(_wend_listed "$wend" strategies "${COMP_WORDS[2]}"
        [[ $command == compare || $command == check ]] && echo all)
      ((${#COMPREPLY[@]})) || _wend_files "$word" '!*.@(cpp|so)'
      ;;
    --encoding) _wend_offer_item "$word" < <(_wend_listed "$wend" encodings "${COMP_WORDS[2]}") ;;
    --heuristic) _wend_offer_item "$word" < <(_wend_listed "$wend" '\(heuristics\|guesses\)' "${COMP_WORDS[2]}") ;;
    --format)
      _wend_offer "$word" < <("$wend" "$command" --help 2>/dev/null | sed -n 's/^  --format NAME *//p' |
        sed 's/, \| or /\n/g')
      ;;
    --plot) _wend_offer "$word" < <(printf '%s\n' cactus scatter) ;;
    --measure) _wend_offer "$word" < <(printf '%s\n' time expanded generated) ;;
    --input-encoding) _wend_offer "$word" < <(printf '%s\n' utf-8 utf-16 windows-125{0,1,2} iso-8859-1 macintosh) ;;
    --kind) _wend_offer "$word" < <(printf '%s\n' path game backtrack) ;;
    --across | --up | --setting | --threads | --*timeout | --max-* | --moves | --option | --after | --walk* | --seed | --sample | --modulus) ;;
    *)
      if [[ $word == -* ]]; then
        _wend_offer "$word" < <("$wend" "$command" --help 2>/dev/null | sed -n 's/^  \(-.,\)\?\(--[a-z-]\+\).*/\2/p')
      elif ((COMP_CWORD > 2)) || [[ $command == report ]]; then
        _wend_files "$word"
      elif [[ $command != new ]]; then
        _wend_offer "$word" < <(_wend_puzzles "$wend")
        _wend_files "$word" '!*.@(cpp|so)'
      fi
      ;;
  esac
}

complete -F _wend wend
