package io.github.approvalfsm.chat;

/**
 * Everything that the bot says to people, with its built-in Chinese and English. Change one with {@link Wording#with}. Where a
 * phrase has {@code {0}} or {@code {1}}, its description says what goes there.
 */
public enum Phrase {
    /** The title of a card with buttons. */
    TITLE_PENDING("需要审批", "Approval needed"),
    /** The title while the gateway has yet to confirm. */
    TITLE_CONFIRMING("已决定，等待确认", "Decided, awaiting confirmation"),
    /** The title for an approval. */
    TITLE_APPROVED("已允许", "Allowed"),
    /** The same for an approved tool that ran to its end. It claims no success, since the output may describe an error. */
    TITLE_SUCCEEDED("已允许，已执行", "Allowed, and it ran"),
    /** The same for an approved tool that failed. */
    TITLE_FAILED("已允许，执行失败", "Allowed, but it failed"),
    /** The same for an approved tool that never ran. */
    TITLE_SKIPPED("已允许，但未执行", "Allowed, but it did not run"),
    /** The same for a rejection. */
    TITLE_REJECTED("已拒绝", "Rejected"),
    /** The same for a request that nobody decided in time. */
    TITLE_EXPIRED("已过期", "Expired"),
    /** The same for a request that the host withdrew. */
    TITLE_CANCELLED("已撤回", "Withdrawn"),
    /** The same for a request whose run a person stopped. */
    TITLE_STOPPED("已停止", "Stopped"),
    /** The same for a request whose run ended first. */
    TITLE_RUN_ENDED("任务已结束", "Run ended"),
    /** The same for a request that could not be shown. */
    TITLE_UNDELIVERABLE("无法展示，未允许", "Could not be shown, not allowed"),
    /** The same for a decision that the gateway never confirmed. */
    TITLE_UNCONFIRMED("结果未知", "Result unknown"),
    /** The same for a request that was never queued. */
    TITLE_NOT_ACCEPTED("未受理", "Not accepted"),

    /** Labels the title of the run's origin. */
    LABEL_ORIGIN("来源", "Origin"),
    /** Labels the person who started the run. */
    LABEL_REQUESTER("发起人", "Requested by"),
    /** Labels the people who are asked to decide. */
    LABEL_APPROVERS("审批人", "Approvers"),
    /** Labels the request's code. */
    LABEL_REQUEST("当前审批", "Request"),
    /** Labels the tool. */
    LABEL_TOOL("工具", "Tool"),
    /** Labels the operation. */
    LABEL_OPERATION("操作", "Operation"),
    /** Labels the target. */
    LABEL_TARGET("目标", "Target"),
    /** Labels the short arguments. */
    LABEL_ARGUMENTS("参数", "Arguments"),
    /** Labels the files that a patch names, or that a request too large for its card changes. */
    LABEL_FILES("涉及文件", "Files"),
    /** Labels the grant scope. */
    LABEL_SCOPE("授权范围", "Scope"),
    /** Labels the agent's reason. */
    LABEL_REASON("原因", "Reason"),
    /** Labels the details. */
    LABEL_DETAILS("详情", "Details"),
    /** Labels those who allowed. */
    LABEL_ALLOWED_BY("允许人", "Allowed by"),
    /** Labels the person who rejected. */
    LABEL_REJECTED_BY("拒绝人", "Rejected by"),
    /** Labels the person who stopped the run. */
    LABEL_STOPPED_BY("停止人", "Stopped by"),
    /** Labels the agent's own words on a task card. */
    LABEL_PROGRESS("智能体说", "Agent says"),
    /** Labels the comment typed with a rejection. */
    LABEL_COMMENT("拒绝理由", "Comment"),
    /** Labels the host's note on how the tool went. */
    LABEL_RESULT("执行结果", "Result"),

    /** Heads a block that is named {0} and has {1} lines. */
    BLOCK_LINES("{0} · {1} 行", "{0} · {1} lines"),
    /** Heads a block that is named {0} and has one line, of {1} characters. */
    BLOCK_ONE_LINE("{0} · 1 行，{1} 个字符", "{0} · 1 line, {1} characters"),
    /** Heads the diff of the file {0}, whose counts of added and removed lines are {1}. */
    BLOCK_EDIT("修改 {0} · {1}", "Edit {0} · {1}"),
    /** Heads the diff that creates the file {0}, with the counts {1}. */
    BLOCK_NEW_FILE("新建 {0} · {1}", "Create {0} · {1}"),
    /** Heads the diff that deletes the file {0}, with the counts {1}. */
    BLOCK_DELETED_FILE("删除 {0} · {1}", "Delete {0} · {1}"),
    /** Heads the diff of a fragment of {0}, with the counts {1}. */
    BLOCK_FRAGMENT("替换片段 {0} · {1}", "Fragment of {0} · {1}"),

    /** Says that the whole request is in the file {0}, whose size is {1}. */
    NOTE_IN_FILE(
            "请求太长，卡片未展示全部内容。完整请求见上方文件 {0}（{1}）。",
            "The request is too long for a card, so this is not all of it. The whole request is in the file {0} ({1})"
                    + " above."),
    /** Gives the deadline, {0}. */
    NOTE_DEADLINE("截止时间：{0}", "Expires: {0}"),
    /** Says that {0} requests wait. */
    NOTE_WAITING("队列中还有：{0} 条 / 策略：最新优先", "Waiting: {0} more / Order: newest first"),
    /** Says that {0} of {1} people have allowed. */
    NOTE_VOTES("已有 {0}/{1} 人允许", "{0} of {1} approvals so far"),
    /** Stands for {0} people who are not listed. */
    NOTE_MORE_PEOPLE("另有 {0} 人", "and {0} more"),
    /** Explains the button that allows for the run. */
    NOTE_SCOPE(
            "“本次任务内都允许”还会允许本次任务中使用同一工具、且在上述授权范围内的其他请求。",
            "\"Allow for this run\" also allows this run's other requests for this tool within the scope above."),
    /** Explains the button that gives a timed grant, which lasts for {0}. */
    NOTE_TIMED_SCOPE(
            "“{0}内都允许”还会在至多 {0}内，允许同一发起人在同一对话中使用同一工具、且在上述授权范围内的其他请求。停止任务即可结束该授权。",
            "\"Allow for {0}\" also allows, for up to {0}, this requester's other requests from the same conversation for"
                    + " this tool within the scope above. A stop ends that."),
    /** The same for a timed grant that covers only its own run. */
    NOTE_TIMED_SCOPE_IN_RUN(
            "“{0}内都允许”还会在至多 {0}内，允许本次任务中使用同一工具、且在上述授权范围内的其他请求。任务结束，该授权随之结束。",
            "\"Allow for {0}\" also allows, for up to {0}, this run's other requests for this tool within the scope"
                    + " above. That ends with the run."),
    /** Says that a request which offered a timed grant was allowed without one. */
    NOTE_NO_GRANT("只允许了本次请求，没有限时授权。", "Only this request was allowed. No timed grant began."),
    /** Follows the explanation of a timed grant where several people must allow. */
    NOTE_TIMED_BY_ALL("须每位允许人都选择它，否则只允许本次请求。", "Everyone who allows must choose it, or only this request is allowed."),
    /** States a decision to give a timed grant, which lasts for {0}. */
    NOTE_CHOSE_ALLOW_FOR_A_WHILE("决定：{0}内都允许", "Decision: allow for {0}"),
    /** Says that a timed grant covered the request. */
    NOTE_GRANTED_FOR_A_WHILE("依据此前的限时授权。", "Covered by an earlier timed grant."),
    /** Labels a timed grant's tool and scope on a task card. */
    LABEL_GRANT("限时授权", "Timed grant"),
    /** Labels the people who gave it. */
    LABEL_GIVEN_BY("授权人", "Given by"),
    /** Gives a timed grant's end, {0}, which is one of the next four, and its {1} uses. */
    GRANT_USES("{0} · 本次任务已使用 {1} 次", "{0} · Uses in this task: {1}"),
    /** Says that a timed grant lasts until {0}, unless something ends it sooner. */
    GRANT_UNTIL("最晚至 {0}", "Until {0} at the latest"),
    /** Says that a stop has ended it. */
    GRANT_STOPPED("授权已被停止", "Ended by a stop"),
    /** Says that the host has revoked it. */
    GRANT_REVOKED("授权已撤销", "Revoked"),
    /** Says that it has ended with its run, with the engine, or to make room for a newer one. */
    GRANT_ENDED("授权已提前结束", "Ended early"),
    /** Stands for {0} earlier timed grants that a task card has no room for. */
    GRANTS_LEFT_OUT("另有 {0} 项较早的限时授权未列出", "Earlier timed grants that are not listed: {0}"),
    /** Gives {0} hours. */
    TIME_HOURS("{0} 小时", "{0} h"),
    /** Gives {0} minutes. */
    TIME_MINUTES("{0} 分钟", "{0} min"),
    /** Gives {0} seconds. */
    TIME_SECONDS("{0} 秒", "{0} s"),
    /** Stands for a timed grant's duration on a card that has lost its text. */
    TIME_UNKNOWN("一段时间", "a while"),
    /** States a decision to allow that is not confirmed. */
    NOTE_CHOSE_ALLOW("决定：允许", "Decision: allow"),
    /** States a decision to allow for the run. */
    NOTE_CHOSE_ALLOW_FOR_RUN("决定：本次任务内都允许", "Decision: allow for this run"),
    /** States a decision to reject that is not confirmed. */
    NOTE_CHOSE_REJECT("决定：拒绝", "Decision: reject"),
    /** Says that an earlier grant covered the request. */
    NOTE_GRANTED("依据此前的“本次任务内都允许”。", "Covered by an earlier \"Allow for this run\"."),
    /** Says that the decision was made elsewhere. */
    NOTE_ELSEWHERE("已在别处决定。", "Decided elsewhere."),
    /** Says that further approvers have been brought in. */
    NOTE_ESCALATED("已升级：已请更多审批人处理。", "Escalated: more approvers have been asked."),
    /** Explains a request that is too large to show. */
    NOTE_TOO_LARGE("该请求太长，无法完整展示，因此没有执行。", "The request is too long to show whole, so it did not run."),
    /** Explains a request that the engine's shutdown ended. */
    NOTE_SHUTDOWN(
            "机器人已重启或停止，该请求随之结束。如仍需要，请重新发起任务。",
            "The bot was restarted or stopped, which ended this request. If it is still needed, ask the bot again."),
    /** Explains a request that expired before a card had shown it. */
    NOTE_EXPIRED_UNSEEN("该请求在展示给任何人之前就已过期。", "The request expired before anyone was shown it."),
    /** Explains a request that nobody was left to allow. */
    NOTE_NO_APPROVER("除发起人外，没有足够的人可以允许该请求。", "Too few people other than the requester may allow this request."),
    /** Explains an unknown result. */
    NOTE_UNCONFIRMED("该决定未得到确认，是否已生效未知。", "The decision was not confirmed. Whether it took effect is unknown."),
    /** Stands for text that the platform refused. */
    NOTE_NO_TEXT("该请求的内容无法展示。", "The request's text cannot be shown."),
    /** Warns that the card was masked after the tenant's data audit refused it. */
    NOTE_MASKED(
            "原卡片未通过企业的数据审核，邮箱和电话号码已用 • 部分遮盖，其后的 ⟦#…⟧ 用于区分不同的值。请求本身使用完整的值。",
            "Your organisation's data audit refused this card, so e-mail addresses and phone numbers are partly masked"
                    + " with •, and a ⟦#…⟧ tag tells them apart. The request itself uses the full values."),

    /** The button that allows once. */
    BUTTON_ALLOW("允许", "Allow"),
    /** The button that allows for the run. */
    BUTTON_ALLOW_FOR_RUN("本次任务内都允许", "Allow for this run"),
    /** The button that gives a timed grant, which lasts for {0}. */
    BUTTON_ALLOW_FOR_A_WHILE("{0}内都允许", "Allow for {0}"),
    /** The button that rejects. */
    BUTTON_REJECT("拒绝", "Reject"),
    /** The form's button. */
    BUTTON_REJECT_WITH_REASON("附理由拒绝", "Reject with reason"),
    /** The placeholder of the form's input. */
    INPUT_REASON("拒绝理由", "Reason for rejecting"),

    /** The title of a question that waits. */
    TITLE_QUESTION("请回答问题", "Question"),
    /** The title of a question that was answered, and what its author is told. */
    TITLE_ANSWERED("已回答", "Answered"),
    /** The same for one that was declined. */
    TITLE_DECLINED("已选择不回答", "Declined to answer"),
    /** The title of a question that ended in any other way. */
    TITLE_UNANSWERED("未回答", "Not answered"),
    /** Labels a question's text. */
    LABEL_QUESTION("问题", "Question"),
    /** Labels the option with the number {0}. */
    LABEL_OPTION("选项 {0}", "Option {0}"),
    /** Labels the people who may answer. */
    LABEL_ASKED_OF("提问对象", "For"),
    /** Labels the options that were chosen. */
    LABEL_CHOSEN("所选", "Chosen"),
    /** Labels the words that were typed in a question's box. */
    LABEL_WORDS("所写", "Written"),
    /** Labels the person who answered or declined. */
    LABEL_RESPONDED_BY("回复人", "By"),
    /** Explains a question that was too long for a card, or that the platform refused. */
    NOTE_QUESTION_UNSHOWN("该问题无法展示。", "The question could not be shown."),
    /** The button that sends a question's form. */
    BUTTON_ANSWER("提交回答", "Send answer"),
    /** The button that declines a question. */
    BUTTON_DECLINE("不回答", "Decline to answer"),
    /** The placeholder of a question's box. */
    INPUT_ANSWER("输入你的回答", "Your own words"),
    /** Reminds people that a question waits. */
    QUESTION_REMINDER("这个问题仍在等待回答，请在卡片上作答。", "This question still waits for an answer on its card."),
    /** Refuses someone who may not answer. */
    QUESTION_NOT_YOURS("未生效：这个问题不是问你的。", "Ignored: this question is for someone else."),
    /** Refuses an empty form, or an option that was not offered. */
    QUESTION_NEEDS_ANSWER("未生效：请选择卡片上的选项，或输入回答。", "Ignored: choose an option on the card, or write an answer."),
    /** Replies to a message that is typed in place of an answer on a question's card. */
    QUESTION_NOT_TYPED("未生效：这个问题需要在卡片上作答。", "Ignored: a question waits. Answer it on its card."),
    /** Refuses an answer that comes too late. */
    QUESTION_CLOSED("未生效：这个问题已经结束。", "Ignored: this question has already ended."),
    /** Reminds people that request {0} waits. */
    REMINDER("审批 {0} 仍在等待决定。", "Request {0} still waits for a decision."),
    /** Gives the typed commands for request {0}, in a reminder. */
    REMINDER_COMMAND(
            "如果按钮无效，请 @我 并发送“允许 {0}”或“拒绝 {0}”。",
            "If the buttons do not work, mention me and send \"approve {0}\" or \"reject {0}\"."),

    /** Replies to a decision that allowed the request. */
    ANSWER_ALLOWED("已允许。", "Allowed."),
    /** Replies to a decision that allowed for the run. */
    ANSWER_ALLOWED_FOR_RUN("已允许，本次任务内有效。", "Allowed for this run."),
    /** Replies to a choice of the timed grant that allowed the request. Another approver may not have chosen it. */
    ANSWER_ALLOWED_FOR_A_WHILE("已允许。限时授权是否生效，请看卡片。", "Allowed. The card says whether the timed grant began."),
    /** Replies to a decision that rejected the request. */
    ANSWER_REJECTED("已拒绝。", "Rejected."),
    /** Replies to a decision that is on its way to the gateway. */
    ANSWER_CONFIRMING("已记录你的决定，正在等待确认。", "Your decision is stored and awaits confirmation."),
    /** Replies to a vote that is not the last. */
    ANSWER_VOTE_COUNTED("已记录你的一票，还需要其他人允许。", "Your vote is counted. The request needs more."),
    /** Refuses a damaged button. */
    ANSWER_BAD_BUTTON("未生效：无法识别这个按钮。", "Ignored: this button is not recognised."),
    /** Refuses a card whose replica cannot be reached, or that is from before a restart. Nobody can tell which. */
    ANSWER_OTHER_INSTANCE(
            "本次点击没有作出任何决定：暂时联系不上这张卡片所在的服务器，请稍后再点一次。如果一直如此，机器人可能已重启，该请求已随之结束。",
            "This click decided nothing: the server that has this card cannot be reached. Try again in a moment. If it stays so, the bot may have restarted, which ended the request."),
    /** Refuses a decision for a request that has ended; {0} is the title of its card, such as "Allowed". */
    ANSWER_ENDED("未生效：该请求已经结束（{0}）。", "Ignored: this request has already ended ({0})."),
    /** Refuses a decision for a run that has ended. */
    ANSWER_NOT_ACTIVE("未生效：该审批已失效。", "Ignored: this approval is no longer active."),
    /** Refuses a click on a card that is not the run's. */
    ANSWER_WRONG_CARD("未生效：这不是当前的审批卡片。", "Ignored: this is not the current approval card."),
    /** Refuses an unknown request id. */
    ANSWER_UNKNOWN_REQUEST("未生效：没有这个审批请求。", "Ignored: there is no such request."),
    /** Refuses a second decision. */
    ANSWER_ALREADY_DECIDED("未生效：该请求此前已有决定。", "Ignored: this request was already decided."),
    /** Refuses a decision after the deadline. */
    ANSWER_EXPIRED("未生效：该请求已过期。", "Ignored: this request has expired."),
    /** Refuses a decision for a request that ended undecided. */
    ANSWER_WITHDRAWN("未生效：该请求已撤回。", "Ignored: this request was withdrawn."),
    /** Refuses a decision for a queued request. */
    ANSWER_QUEUED("未生效：该请求还在排队，请等它的卡片出现。", "Ignored: this request is queued. Wait for its card."),
    /** Refuses a second decision while the first is being confirmed. */
    ANSWER_BEING_CONFIRMED("未生效：已有一个决定在等待确认。", "Ignored: an earlier decision awaits confirmation."),
    /** Refuses a decision before the card shows the request. */
    ANSWER_NOT_SHOWN_YET("未生效：卡片还没有显示该请求，请稍后再试。", "Ignored: the card does not show this request yet. Try again."),
    /** Refuses someone who may not decide. */
    ANSWER_NOT_APPROVER("未生效：你不是该请求的审批人。", "Ignored: you are not an approver of this request."),
    /** Tells someone that they count as an outsider for now, because the platform could not say who they are. */
    ANSWER_UNKNOWN_PERSON(
            "暂时无法确认你是本组织的正式成员，所以你只能处理点名由你审批的请求，也不能发起任务。请稍后再试；如果一直如此，请联系机器人的维护者。",
            "The bot could not check that you are a full member of this organisation, so you can decide only requests that"
                    + " name you, and cannot start a task. Try again in a moment. If it stays so, tell the owner of the bot."),
    /** Refuses an approval by the person who started the run. */
    ANSWER_REQUESTER("未生效：你是发起人，需要由其他人允许。", "Ignored: you asked for this, so someone else must allow it."),
    /** Refuses a typed code, {0}, that no waiting request has in the chat. */
    ANSWER_UNKNOWN_CODE(
            "未作出任何决定：本会话中没有编号为 {0} 的待审批请求，该编号的请求可能已经结束。",
            "Nothing was decided: no request with the code {0} waits in this chat. That request may have ended."),
    /** Replies to a typed decision while a replica, which may have its request, is silent. */
    ANSWER_UNCHECKED(
            "无法确定这条消息是否生效：暂时联系不上部分服务器，请以卡片为准。",
            "It is unknown whether this counted: the bot cannot reach all its servers just now. Check the card."),
    /** Replies to a word such as "yes". It offers no code, since the bot cannot know which request was meant. */
    ANSWER_HINT(
            "尚未作出决定。请点击卡片上的按钮，或只发送“允许”或“拒绝”加上卡片上的编号。",
            "Nothing is decided yet. Press a button on the card, or send just \"approve\" or \"reject\" and the code that it shows."),
    /** Refuses a reply to one request's card that has another code. */
    ANSWER_OTHER_REQUEST(
            "未生效：这条消息回复的卡片与所写的编号不符，请点击卡片上的按钮。",
            "Ignored: this replies to one request's card but names another. Use the buttons on the card."),
    /** Refuses a decision that the request does not offer. */
    ANSWER_NOT_OFFERED("未生效：该请求没有这个选项。", "Ignored: this request does not offer that choice."),
    /** Refuses what may be a double tap. */
    ANSWER_TOO_SOON(
            "未生效：距上一次操作太近，请看清请求后再试。", "Ignored: too soon after the last decision. Read the request and try again."),
    /** Refuses a second vote by one person. */
    ANSWER_ALREADY_VOTED("未重复计票：你已投过票，还需要其他人允许。", "Ignored: your vote is already counted. Someone else must allow."),
    /** Replies to a copy of an earlier callback. */
    ANSWER_REPEATED("未生效：此前已收到过这次点击。", "Ignored: this click was received before."),
    /** Refuses a click whose origin nothing has checked. */
    ANSWER_UNVERIFIED("未生效：无法验证这次点击，请联系机器人的维护者。", "Ignored: this click cannot be verified. Tell the owner of the bot."),
    /** Replies to a click for which the host's function threw or gave null. */
    ANSWER_UNKNOWN("无法确定本次点击是否生效，请以卡片为准。", "It is unknown whether this click counted. Check the card."),
    /** Replies to "stop". */
    ANSWER_STOPPED("已停止。已经开始的操作可能仍会执行完。", "Stopped. An action that had already started may still finish."),
    /** Replies to a "stop" that stopped no run, but ended a timed grant. */
    ANSWER_GRANT_ENDED(
            "没有正在运行的任务被停止，但这里可由你结束的限时授权已结束。",
            "No running task was stopped, but the timed grants here that you may end have ended."),
    /** Refuses a Stop button whose run has ended. */
    ANSWER_TASK_OVER("该任务已经结束。", "This task has already ended."),
    /** Replies to a "stop" that found no run. */
    ANSWER_NOTHING_TO_STOP("这里没有可由你停止的任务。", "Nothing was running here that you could stop."),
    /** Refuses a "stop" in the conversation of someone else's run. */
    ANSWER_MAY_NOT_STOP("未生效：只有发起人或审批人可以停止该任务。", "Ignored: only the requester or an approver may stop this task."),
    /** Replies to a "stop" for someone else's task, whose approvers are not known yet. */
    ANSWER_STOP_NOTED(
            "该任务还在启动。如果你是它的审批人，它会被停止。",
            "That task is still starting. It will be stopped if you are one of its approvers."),
    /** Refuses a "stop" while a replica, which may have the run, cannot be asked. */
    ANSWER_STOP_UNCHECKED(
            "可能还有任务没有停止：暂时联系不上部分服务器，请稍后再发一次。",
            "A task may still be running: the bot cannot reach all its servers just now. Send this again in a moment."),
    /** The title of a task card while its run waits for nobody. */
    TASK_WORKING("任务进行中", "Working"),
    /** The same while a request or a question waits. */
    TASK_WAITING("任务等待回应", "Waiting for a person"),
    /** The same once the host has closed the run. */
    TASK_ENDED("任务已结束", "Task ended"),
    /** The same once a person has stopped it. */
    TASK_STOPPED("任务已停止", "Task stopped"),
    /** The same once the bot has shut down or died under it. */
    TASK_INTERRUPTED("任务因机器人关闭而中断", "Task ended by a shutdown"),
    /** Counts a task's calls: {0} were let through, and may still be running, and {1} were refused. */
    TASK_CALLS("调用：已放行 {0} 次，被拒绝 {1} 次", "Calls: {0} let through, {1} refused"),
    /** The button of a task card. */
    BUTTON_STOP("停止", "Stop"),
    /** Replies to a message that the bot has no room to work on. */
    ANSWER_BUSY("机器人正忙，请稍后再发一次。", "The bot is busy. Please send this again later."),
    /** Replies to a message for which the bot's own code threw. */
    ANSWER_FAILED("处理这条消息时出错了。", "Something went wrong while the bot was working on this message.");

    final String chinese;
    final String english;

    Phrase(String chinese, String english) {
        this.chinese = chinese;
        this.english = english;
    }
}
