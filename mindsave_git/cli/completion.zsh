# Completion for git mindsave. Zsh's completion for git calls this function by its name. Load it after compinit.
_git-mindsave() {
	local -a candidates
	candidates=(${(f)"$(_GIT_MINDSAVE_COMPLETE=bash_complete COMP_WORDS="${words[*]}" COMP_CWORD=$((CURRENT - 1)) \
		git mindsave 2>/dev/null)"})
	compadd -- ${${(M)candidates:#plain,*}#plain,} || _files
}
zstyle ':completion:*:*:git:*' user-commands mindsave:'memory for AI coding agents'
compdef _git-mindsave git-mindsave
