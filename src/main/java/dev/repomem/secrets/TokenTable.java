package dev.repomem.secrets;

/**
 * The forms of vendors' tokens.
 *
 * <p>To add a vendor, add a row; the tests make tokens from every row. A row is the kind, and then the token's parts
 * from left to right, with single spaces between them:
 *
 * <ul>
 *   <li>Plain text matches itself. The first part may offer several prefixes, as in {@code ab_|cd_}.
 *   <li>{@code <alphabet:min>} or {@code <alphabet:min-max>} matches a run. It takes all that it can and gives nothing
 *       back. Only the last part may leave its end open, and the token then goes on as far as its alphabet does.
 * </ul>
 *
 * <p>The alphabets are {@code digit}, {@code hex}, {@code upper} (with digits), {@code alnum}, {@code url} (with
 * {@code _-}), {@code dotted} (with {@code _-.=~%}) and {@code base64} (with {@code _-+/=}). Where several rows match,
 * the first wins. Keep minimums low, since a token with a typo or a cut tail is still worth hiding: bodies made of
 * words or of filler never match. Kinds are stored in entry files, so never rename one.
 */
final class TokenTable {
    static final String ROWS = """
            github-token ghp_|gho_|ghu_|ghs_|ghr_ <alnum:20>
            github-token github_pat_ <url:30>
            gitlab-token glpat-|gldt-|glrt-|glptt-|glcbt-|glft-|glimt-|glagent-|gloas-|glsoat-|glffct- <dotted:18>
            gitlab-token GR1348941 <url:20>
            bitbucket-token ATBB|BBDC- <base64:28>
            atlassian-token ATATT|ATCTT <base64:40>
            npm-token npm_ <alnum:30>
            pypi-token pypi- <url:50>
            rubygems-token rubygems_ <hex:40>
            nuget-key oy2 <alnum:43>
            clojars-token CLOJARS_ <alnum:40>
            docker-token dckr_pat_|dckr_oat_ <url:20>
            artifactory-token AKCp|cmVmdGtu <alnum:50>
            anthropic-key sk-ant- <url:24>
            openrouter-key sk-or-v1- <hex:32>
            openai-key sk-proj-|sk-svcacct-|sk-admin- <url:24>
            api-key sk- <url:24>
            huggingface-token hf_|api_org_ <alnum:30>
            groq-key gsk_ <alnum:40>
            xai-key xai- <alnum:40>
            perplexity-key pplx- <alnum:40>
            replicate-token r8_ <alnum:30>
            nvidia-key nvapi- <url:40>
            pinecone-key pcsk_ <url:40>
            langsmith-key lsv2_pt_|lsv2_sk_ <url:30>
            tavily-key tvly- <url:24>
            google-api-key AIza <url:30>
            google-oauth-token ya29.|1//0 <dotted:30>
            google-client-secret GOCSPX- <url:20>
            firebase-key AAAA <url:7-7> :APA91 <url:60>
            aws-access-key AKIA|ASIA|ABIA|ACCA <upper:16-16>
            aws-bedrock-key ABSK|bedrock-api-key- <base64:60>
            alibaba-key LTAI <alnum:16-20>
            azure-client-secret <url:3-3> <digit:1-1> Q~ <dotted:30>
            digitalocean-token dop_v1_|doo_v1_|dor_v1_ <hex:40>
            heroku-key HRKU- <url:30>
            fly-token fo1_|fm1r_|fm1a_|fm2_ <base64:40>
            netlify-token nfp_|nfc_|nfo_ <alnum:30>
            vercel-token vcp_|vci_|vca_|vck_|vercel_blob_rw_ <url:24>
            render-key rnd_ <alnum:24>
            cloudflare-token cfut_|cfat_|cfk_ <alnum:36>
            openshift-token sha256~ <url:40>
            tailscale-key tskey- <url:24>
            stripe-key sk_live_|sk_test_|rk_live_|rk_test_ <alnum:16>
            webhook-secret whsec_ <base64:24>
            square-token sq0atp-|sq0csp- <url:20>
            facebook-token EAA <alnum:90>
            square-token EAAA <base64:56>
            braintree-token access_token$production$ <alnum:16-16> $ <hex:32>
            shopify-token shpat_|shpca_|shppa_|shpss_ <hex:28>
            slack-token xoxb-|xoxp-|xoxa-|xoxr-|xoxs-|xoxc-|xoxe-|xoxe.|xapp- <dotted:20>
            telegram-token bot <digit:8-12> :AA <url:30>
            telegram-token <digit:8-12> :AA <url:30>
            discord-token M|N|O <url:22-27> . <url:6-6> . <url:27>
            twitter-token AAAAAAAAAAAAAAAAAAAAA <dotted:30>
            twilio-key SK <hex:32-32>
            sendgrid-key SG. <url:16-32> . <url:30>
            mailgun-key key- <hex:32-32>
            mailgun-key <hex:32-32> - <hex:8-8> - <hex:8-8>
            asana-token 1/|2/ <digit:10-20> / <digit:10-20> : <hex:32>
            harness-token pat.|sat. <url:22-22> . <hex:24-24> . <alnum:20>
            mailchimp-key <hex:32-32> -us <digit:1-2>
            brevo-key xkeysib-|xsmtpsib- <url:40>
            resend-key re_ <alnum:8-9> _ <alnum:20>
            databricks-token dapi <hex:32>
            planetscale-token pscale_tkn_|pscale_pw_|pscale_oauth_ <dotted:28>
            supabase-key sbp_|sb_secret_ <url:24>
            neon-key napi_ <alnum:40>
            neon-password npg_ <alnum:12>
            aiven-password AVNS_ <url:16>
            grafana-token glsa_|glc_|eyJrIjoi <base64:30>
            sentry-token sntryu_|sntrys_|sntrya_ <base64:40>
            new-relic-key NRAK-|NRII-|NRAA-|NRIQ- <url:24>
            dynatrace-token dt0c01.|dt0s01.|dt0s16. <dotted:40>
            posthog-key phx_ <alnum:36>
            sonar-token squ_|sqp_|sqa_ <hex:36>
            sourcegraph-token sgp_ <url:36>
            circleci-token CCIPAT_|CCIPRJ_ <url:36>
            buildkite-token bkua_|bkct_ <alnum:36>
            pulumi-token pul- <hex:36>
            terraform-token <alnum:14-14> .atlasv1. <dotted:40>
            vault-token hvs.|hvb.|hvr. <url:20>
            vault-token s. <alnum:24-24>
            doppler-token dp.pt.|dp.st.|dp.sa.|dp.ct.|dp.scim.|dp.audit. <dotted:36>
            onepassword-token ops_eyJ <base64:40>
            onepassword-key A3- <upper:6-6> - <url:28>
            age-key AGE-SECRET-KEY-1 <upper:50>
            linear-key lin_api_|lin_oauth_ <alnum:32>
            notion-token ntn_|secret_ <alnum:40>
            airtable-token pat <alnum:14-14> . <hex:40>
            hubspot-token pat-na1-|pat-na2-|pat-eu1- <url:36>
            figma-token figd_|figu_ <url:32>
            postman-key PMAK- <url:40>
            contentful-token CFPAT- <url:36>
            dropbox-token sl. <dotted:60>
            mapbox-token sk.eyJ <dotted:40>
            repomem-token rmem_ <hex:32>
            prefect-key pnu_|pnb_ <alnum:32>
            launchdarkly-key api-|sdk- <hex:8-8> - <hex:4-4> - <url:22>
            private-key LS0tLS1CRUdJTiBSU0EgUFJJVkFURS|LS0tLS1CRUdJTiBQUklWQVRF <base64:40>
            private-key LS0tLS1CRUdJTiBFQyBQUklWQVRF|LS0tLS1CRUdJTiBPUEVOU1NI|b3BlbnNzaC1rZXktdjE <base64:40>
            """;

    private TokenTable() {}
}
